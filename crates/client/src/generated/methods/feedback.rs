// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: feedback
impl Client {
    /// List a publication's comments, oldest first.
    ///
    /// `GET /v1/spaces/{space}/publications/{id}/comments`
    pub fn list_comments(&self, id: &str) -> Pager<Comment> {
        self.call(Method::GET, &["publications", id, "comments"]).pages()
    }

    /// Comment on a publication.
    ///
    /// The publication's author and earlier commenters are notified, except the comment's writer. The call is refused
    /// if the publication has `comments` off.
    ///
    /// `POST /v1/spaces/{space}/publications/{id}/comments`
    pub async fn post_comment(&self, id: &str, body: &CommentFields) -> Result<Comment, Error> {
        self.call(Method::POST, &["publications", id, "comments"]).json(body).answer().await
    }

    /// Delete a comment.
    ///
    /// For the comment's writer, the publication's author, and staff. Inboxes then show the comment as withdrawn.
    ///
    /// `DELETE /v1/spaces/{space}/publications/{id}/comments/{comment}`
    pub async fn delete_comment(&self, id: &str, comment: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["publications", id, "comments", comment]).done().await
    }

    /// Report a comment to staff.
    ///
    /// Its writer is not told.
    ///
    /// `POST /v1/spaces/{space}/publications/{id}/comments/{comment}/flags`
    pub async fn flag_comment(&self, id: &str, comment: &str, body: &FlagFields) -> Result<(), Error> {
        self.call(Method::POST, &["publications", id, "comments", comment, "flags"]).json(body).done().await
    }

    /// Remove a rating.
    ///
    /// `DELETE /v1/spaces/{space}/publications/{id}/feedback`
    pub async fn delete_feedback(&self, id: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["publications", id, "feedback"]).done().await
    }

    /// As [`delete_feedback`](Self::delete_feedback), with query parameters.
    pub async fn delete_feedback_with(&self, id: &str, params: &DeleteFeedbackParams) -> Result<(), Error> {
        self.call(Method::DELETE, &["publications", id, "feedback"]).parameters(params).done().await
    }

    /// Like or dislike a publication.
    ///
    /// The rating replaces the user's earlier one. It does not affect other users' recommendations.
    ///
    /// `POST /v1/spaces/{space}/publications/{id}/feedback`
    pub async fn post_feedback(&self, id: &str, body: &Feedback) -> Result<(), Error> {
        self.call(Method::POST, &["publications", id, "feedback"]).json(body).done().await
    }

    /// Count the users who received a publication, and those who have read it.
    ///
    /// For the publication's author, and for staff. If the publication has ever had a `where` or a `when`, only for
    /// services.
    ///
    /// `GET /v1/spaces/{space}/publications/{id}/report`
    pub async fn get_delivery_report(&self, id: &str) -> Result<DeliveryReport, Error> {
        self.call(Method::GET, &["publications", id, "report"]).answer().await
    }
}
