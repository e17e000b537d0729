// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: visits
impl Client {
    /// List visits to places as a timesheet, by user and then oldest first.
    ///
    /// It has every user whose history the caller may read. Each visit is cut to the range.
    ///
    /// `GET /v1/spaces/{space}/visits`
    pub fn list_visits(&self) -> Pager<Visit> {
        self.call(Method::GET, &["visits"]).pages()
    }

    /// As [`list_visits`](Self::list_visits), with query parameters.
    pub fn list_visits_with(&self, params: &ListVisitsParams) -> Pager<Visit> {
        self.call(Method::GET, &["visits"]).parameters(params).pages()
    }

    /// Download all the items of [`list_visits`](Self::list_visits) as one file.
    ///
    /// It has every user whose history the caller may read. Each visit is cut to the range.
    ///
    /// `GET /v1/spaces/{space}/visits`
    pub async fn download_visits(&self, params: &DownloadVisitsParams) -> Result<Download, Error> {
        self.call(Method::GET, &["visits"]).parameters(params).download().await
    }
}
