// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: recommendations
impl Client {
    /// List the live publications that are most similar to this one.
    ///
    /// The list has only publications that the caller may receive. It leaves out copies of this one, and those that
    /// the caller has rated.
    ///
    /// `GET /v1/spaces/{space}/publications/{id}/related`
    pub async fn get_related(&self, id: &str) -> Result<Recommendations, Error> {
        self.call(Method::GET, &["publications", id, "related"]).answer().await
    }

    /// As [`get_related`](Self::get_related), with query parameters.
    pub async fn get_related_with(&self, id: &str, params: &GetRelatedParams) -> Result<Recommendations, Error> {
        self.call(Method::GET, &["publications", id, "related"]).parameters(params).answer().await
    }

    /// Reset a user's profile.
    ///
    /// The user's ratings are deleted, and the publications received until now no longer affect recommendations.
    ///
    /// `DELETE /v1/spaces/{space}/users/{user}/profile`
    pub async fn delete_profile(&self, user: &str) -> Result<(), Error> {
        self.call(Method::DELETE, &["users", user, "profile"]).done().await
    }

    /// Read a user's profile: its main terms, and the user's ratings.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/profile`
    pub async fn get_profile(&self, user: &str) -> Result<Profile, Error> {
        self.call(Method::GET, &["users", user, "profile"]).answer().await
    }

    /// List the live publications that are most similar to those that a user liked or received.
    ///
    /// The list leaves out the user's own publications, and those that the user has rated. Publications that the user
    /// already received come last.
    ///
    /// `GET /v1/spaces/{space}/users/{user}/recommendations`
    pub async fn get_recommendations(&self, user: &str) -> Result<Recommendations, Error> {
        self.call(Method::GET, &["users", user, "recommendations"]).answer().await
    }

    /// As [`get_recommendations`](Self::get_recommendations), with query parameters.
    pub async fn get_recommendations_with(
        &self,
        user: &str,
        params: &GetRecommendationsParams,
    ) -> Result<Recommendations, Error> {
        self.call(Method::GET, &["users", user, "recommendations"]).parameters(params).answer().await
    }
}
