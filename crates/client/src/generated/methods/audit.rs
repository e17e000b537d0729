// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

use crate::wire::*;

/// # Typed calls: audit
impl Client {
    /// List what the administrator and services did to users, roles and tokens, oldest first.
    ///
    /// For services.
    ///
    /// `GET /v1/spaces/{space}/audit`
    pub fn list_audit(&self) -> Pager<AuditEntry> {
        self.call(Method::GET, &["audit"]).pages()
    }

    /// As [`list_audit`](Self::list_audit), with query parameters.
    pub fn list_audit_with(&self, params: &ListAuditParams) -> Pager<AuditEntry> {
        self.call(Method::GET, &["audit"]).parameters(params).pages()
    }
}
