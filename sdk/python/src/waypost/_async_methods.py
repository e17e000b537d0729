# Made from sdk/openapi.json by `sdk/check generate`. Do not edit it.
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from datetime import datetime
from typing import Any, Literal

from . import types
from ._call import Call, ETag, T, new_key, segment


class AsyncMethods(ABC):
    """One method for each operation of the API."""

    _space_path: str

    @abstractmethod
    async def _call(self, call: Call[T]) -> T: ...
    @abstractmethod
    def _items(self, call: Call[T]) -> AsyncIterator[T]: ...

    async def healthz(self) -> bytes:
        """Whether the process is alive."""
        return await self._call(Call("GET", "/healthz", gives_bytes=True))

    async def metrics(self) -> bytes:
        """Prometheus metrics.

        The counts reveal users' activity, so this needs the administrator's token or the metrics token.
        """
        return await self._call(Call("GET", "/metrics", gives_bytes=True))

    async def readyz(self) -> bytes:
        """Whether the server takes calls."""
        return await self._call(Call("GET", "/readyz", gives_bytes=True))

    async def get_backup(self) -> bytes:
        """Take a backup of every space.

        For the administrator. An error during the download shows only in the file, so check the file with
        `waypost verify`.
        """
        return await self._call(Call("GET", "/v1/backup", gives_bytes=True))

    async def get_cluster(self) -> types.ClusterStatus:
        """List the nodes and the spaces, with their load and lag.

        For the administrator. The answer is this node's latest view of the cluster, so it works even while NATS
        is down.
        """
        return await self._call(Call("GET", "/v1/cluster"))

    async def undrain_node(self, node: str) -> None:
        """Let a drained node own spaces again.

        For the administrator.
        """
        await self._call(Call("DELETE", f"/v1/cluster/nodes/{segment(node)}/drain"))

    async def drain_node(self, node: str) -> None:
        """Drain a node: move its spaces to other nodes, and give it no more.

        For the administrator. The call returns at once. The node keeps serving requests, but its `/readyz` fails.
        """
        await self._call(Call("POST", f"/v1/cluster/nodes/{segment(node)}/drain", body={}, is_repeatable=False))

    async def rebalance(self, body: types.RebalanceFields | None = None) -> types.Moves:
        """Balance the load across the nodes now.

        For the administrator. Unlike automatic balancing, this may also move spaces that were moved recently.
        """
        return await self._call(
            Call("POST", "/v1/cluster/rebalance", body={} if body is None else body, is_repeatable=False)
        )

    async def get_keys(self) -> types.Keys:
        """List the keys that the data is encrypted with.

        For the administrator.
        """
        return await self._call(Call("GET", "/v1/keys"))

    async def rotate_keys(self) -> types.Keys:
        """Reload the key file, and start to encrypt all data with its first key.

        For the administrator.
        """
        return await self._call(Call("POST", "/v1/keys/rotate", body={}, is_repeatable=False))

    async def list_spaces(self, *, limit: int | None = None, cursor: str | None = None) -> types.SpacePage:
        """List the spaces.

        For the administrator.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(Call("GET", "/v1/spaces", query={"limit": limit, "cursor": cursor}))

    def iter_spaces(self, *, limit: int | None = None, cursor: str | None = None) -> AsyncIterator[types.Space]:
        """Every item of `list_spaces`, fetched in pages of `limit`."""
        return self._items(Call("GET", "/v1/spaces", query={"limit": limit, "cursor": cursor}))

    async def delete_space(self, *, etag: ETag | None = None) -> None:
        """Delete a space, with all that is in it.

        For the administrator.
        """
        await self._call(Call("DELETE", f"{self._space_path}", etag=etag))

    async def get_space(self, *, etag: ETag | None = None) -> types.Space:
        """Read a space's settings."""
        return await self._call(Call("GET", f"{self._space_path}", etag=etag))

    async def patch_space(self, body: types.MergePatch, *, etag: ETag | None = None) -> types.Space:
        """Change some of a space's settings.

        For the administrator, and for the space's services.
        """
        return await self._call(Call("PATCH", f"{self._space_path}", body=body, etag=etag))

    async def put_space(self, body: types.SpaceFields, *, etag: ETag | None = None) -> types.Space:
        """Create a space, or replace its settings.

        Only the administrator can create a space. The space's services may also change its settings.
        """
        return await self._call(Call("PUT", f"{self._space_path}", body=body, etag=etag))

    async def get_activity(self) -> types.Activity:
        """Read the counts and latencies of the last half hour.

        For services. The figures are reset when the server restarts.
        """
        return await self._call(Call("GET", f"{self._space_path}/activity"))

    async def get_app(self, *, etag: ETag | None = None) -> types.AppSettings:
        """Read how the visitor's app looks.

        It needs no token.
        """
        return await self._call(Call("GET", f"{self._space_path}/app", etag=etag))

    async def patch_app(self, body: types.MergePatch, *, etag: ETag | None = None) -> types.AppSettings:
        """Change some of the app's settings.

        For staff.
        """
        return await self._call(Call("PATCH", f"{self._space_path}/app", body=body, etag=etag))

    async def put_app(self, body: types.AppSettings, *, etag: ETag | None = None) -> types.AppSettings:
        """Set how the visitor's app looks.

        For staff.
        """
        return await self._call(Call("PUT", f"{self._space_path}/app", body=body, etag=etag))

    async def get_app_logo(self) -> bytes:
        """Read the app's logo.

        It needs no token. A large logo is scaled down, as a thumbnail is.
        """
        return await self._call(Call("GET", f"{self._space_path}/app/logo", gives_bytes=True))

    async def get_app_manifest(self) -> dict[str, Any]:
        """Read the web manifest, by which a phone installs the app under its own name.

        It needs no token.
        """
        return await self._call(Call("GET", f"{self._space_path}/app/manifest"))

    async def post_attachment(self, body: bytes, *, idempotency_key: str | None = None) -> types.Attachment:
        """Upload a file to attach to a publication.

        The body is the file's bytes. An image is turned upright, has its metadata removed, and gets a thumbnail.
        Besides images, a member may upload plain text, or an MP4, MOV or M4A file, whose metadata is also
        removed.
        """
        return await self._call(
            Call("POST", f"{self._space_path}/attachments", body=body, key=idempotency_key or new_key())
        )

    async def delete_attachment(self, id: str) -> None:
        """Delete a file, even if publications list it.

        For the user who uploaded the file, and for staff who may read it.
        """
        await self._call(Call("DELETE", f"{self._space_path}/attachments/{segment(id)}"))

    async def get_attachment(self, id: str, *, size: Literal["full", "thumb"] | None = None) -> bytes:
        """Read a file.

        For the user who uploaded the file, and anyone who may read a publication that lists it. Any file other
        than an image is served as a download.

        `size`: Which version of the file to get. Only an image has a `thumb`.
        """
        return await self._call(
            Call("GET", f"{self._space_path}/attachments/{segment(id)}", query={"size": size}, gives_bytes=True)
        )

    async def list_audit(
        self,
        *,
        user: str | None = None,
        since: datetime | str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> types.AuditEntryPage:
        """List what the administrator and services did to users, roles and tokens, oldest first.

        For services.

        `user`: Only entries about the user with this id, including deleted users who had it.

        `since`: Only entries from this time on.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/audit",
                query={"user": user, "since": since, "limit": limit, "cursor": cursor},
            )
        )

    def iter_audit(
        self,
        *,
        user: str | None = None,
        since: datetime | str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> AsyncIterator[types.AuditEntry]:
        """Every item of `list_audit`, fetched in pages of `limit`."""
        return self._items(
            Call(
                "GET",
                f"{self._space_path}/audit",
                query={"user": user, "since": since, "limit": limit, "cursor": cursor},
            )
        )

    async def list_bans(self, *, limit: int | None = None, cursor: str | None = None) -> types.BanPage:
        """List the bans, by id.

        For staff.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(Call("GET", f"{self._space_path}/bans", query={"limit": limit, "cursor": cursor}))

    def iter_bans(self, *, limit: int | None = None, cursor: str | None = None) -> AsyncIterator[types.Ban]:
        """Every item of `list_bans`, fetched in pages of `limit`."""
        return self._items(Call("GET", f"{self._space_path}/bans", query={"limit": limit, "cursor": cursor}))

    async def ban_user(self, body: types.BanFields | None = None, *, idempotency_key: str | None = None) -> None:
        """Ban a member.

        For staff. The member can still read and receive alerts, but can't publish, comment, upload, flag or join
        a group.
        """
        await self._call(
            Call(
                "POST", f"{self._space_path}/bans", body={} if body is None else body, key=idempotency_key or new_key()
            )
        )

    async def lift_ban(self, id: str) -> None:
        """Lift a ban.

        For staff.
        """
        await self._call(Call("DELETE", f"{self._space_path}/bans/{segment(id)}"))

    async def run_batch(self, body: types.RecordBatch) -> types.RecordResults:
        """Save and delete many records.

        Each call is checked and applied as if it were sent alone, and a refused call does not fail the others.
        After a 503, some calls may have been applied: send the batch again.
        """
        return await self._call(Call("POST", f"{self._space_path}/batch", body=body))

    async def import_cap(self, body: bytes) -> types.CapOutcome:
        """Apply a CAP 1.1 or 1.2 message.

        For staff. The body is the message's bytes, whatever its `Content-Type`. Sending it again changes nothing.
        """
        return await self._call(Call("POST", f"{self._space_path}/cap", body=body, is_repeatable=False))

    async def get_cap_feed(self) -> bytes:
        """Read the Atom index of the space's own public alerts.

        It needs no token, and exists only if the space has the setting `cap_feed`.
        """
        return await self._call(Call("GET", f"{self._space_path}/cap/feed", gives_bytes=True))

    async def get_cap_message(self, id: str, revision: str) -> bytes:
        """Read the present revision of one of the space's own public alerts, as CAP 1.2.

        It needs no token, and exists only if the space has the setting `cap_feed`.
        """
        return await self._call(
            Call("GET", f"{self._space_path}/cap/messages/{segment(id)}/{segment(revision)}", gives_bytes=True)
        )

    async def list_channel_types(self) -> types.ChannelTypes:
        """List the types of channel that can be created."""
        return await self._call(Call("GET", f"{self._space_path}/channels"))

    async def list_entities(self, *, limit: int | None = None, cursor: str | None = None) -> types.EntityPage:
        """List the entities, by attribute and then by value.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(Call("GET", f"{self._space_path}/entities", query={"limit": limit, "cursor": cursor}))

    def iter_entities(self, *, limit: int | None = None, cursor: str | None = None) -> AsyncIterator[types.Entity]:
        """Every item of `list_entities`, fetched in pages of `limit`."""
        return self._items(Call("GET", f"{self._space_path}/entities", query={"limit": limit, "cursor": cursor}))

    async def list_entities_of(
        self, attribute: str, *, limit: int | None = None, cursor: str | None = None
    ) -> types.EntityPage:
        """List one attribute's entities, by value.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call("GET", f"{self._space_path}/entities/{segment(attribute)}", query={"limit": limit, "cursor": cursor})
        )

    def iter_entities_of(
        self, attribute: str, *, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.Entity]:
        """Every item of `list_entities_of`, fetched in pages of `limit`."""
        return self._items(
            Call("GET", f"{self._space_path}/entities/{segment(attribute)}", query={"limit": limit, "cursor": cursor})
        )

    async def delete_entity(self, attribute: str, value: str, *, etag: ETag | None = None) -> None:
        """Delete an entity.

        For staff.
        """
        await self._call(
            Call("DELETE", f"{self._space_path}/entities/{segment(attribute)}/{segment(value)}", etag=etag)
        )

    async def get_entity(self, attribute: str, value: str, *, etag: ETag | None = None) -> types.Entity:
        """Read an entity."""
        return await self._call(
            Call("GET", f"{self._space_path}/entities/{segment(attribute)}/{segment(value)}", etag=etag)
        )

    async def patch_entity(
        self, attribute: str, value: str, body: types.MergePatch, *, etag: ETag | None = None
    ) -> types.Entity:
        """Change some of an entity's attributes.

        For staff.
        """
        return await self._call(
            Call("PATCH", f"{self._space_path}/entities/{segment(attribute)}/{segment(value)}", body=body, etag=etag)
        )

    async def put_entity(
        self, attribute: str, value: str, body: types.EntityFields, *, etag: ETag | None = None
    ) -> types.Entity:
        """Create or replace an entity.

        For staff.
        """
        return await self._call(
            Call("PUT", f"{self._space_path}/entities/{segment(attribute)}/{segment(value)}", body=body, etag=etag)
        )

    async def estimate_reach(self, body: types.ReachQuestion | None = None) -> types.Reach:
        """Estimate how many people an alert in an area or in some places would concern.

        For staff, who get a blurred figure that may be a minute old. Services get an exact one.
        """
        return await self._call(
            Call("POST", f"{self._space_path}/estimate", body={} if body is None else body, is_repeatable=False)
        )

    async def explain(self, body: types.Question) -> types.Explanation:
        """Explain why a user did or did not receive a publication.

        For each of the user's content subscriptions, the answer names the first condition that fails.
        """
        return await self._call(Call("POST", f"{self._space_path}/explain", body=body))

    async def export_space(self) -> bytes:
        """Export a space as JSON Lines.

        For services. The last line has the `type` `end`.
        """
        return await self._call(Call("GET", f"{self._space_path}/export", gives_bytes=True))

    async def list_troubled(self, *, limit: int | None = None, cursor: str | None = None) -> types.TroubledPage:
        """List the channels that are failing or hold sends that were given up, by user and id.

        For services.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(Call("GET", f"{self._space_path}/failures", query={"limit": limit, "cursor": cursor}))

    def iter_troubled(self, *, limit: int | None = None, cursor: str | None = None) -> AsyncIterator[types.Troubled]:
        """Every item of `list_troubled`, fetched in pages of `limit`."""
        return self._items(Call("GET", f"{self._space_path}/failures", query={"limit": limit, "cursor": cursor}))

    async def list_flags(self, *, limit: int | None = None, cursor: str | None = None) -> types.FlagPage:
        """List the open flags, oldest first.

        For staff. A flag stays open until it is dismissed, or its publication or comment is deleted.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(Call("GET", f"{self._space_path}/flags", query={"limit": limit, "cursor": cursor}))

    def iter_flags(self, *, limit: int | None = None, cursor: str | None = None) -> AsyncIterator[types.Flag]:
        """Every item of `list_flags`, fetched in pages of `limit`."""
        return self._items(Call("GET", f"{self._space_path}/flags", query={"limit": limit, "cursor": cursor}))

    async def dismiss_flag(self, id: str) -> None:
        """Close a flag, and keep what it reports.

        For staff.
        """
        await self._call(Call("DELETE", f"{self._space_path}/flags/{segment(id)}"))

    async def list_groups(self, *, limit: int | None = None, cursor: str | None = None) -> types.GroupPage:
        """List the groups that the caller has created or joined, by id.

        A service gets all groups.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(Call("GET", f"{self._space_path}/groups", query={"limit": limit, "cursor": cursor}))

    def iter_groups(self, *, limit: int | None = None, cursor: str | None = None) -> AsyncIterator[types.Group]:
        """Every item of `list_groups`, fetched in pages of `limit`."""
        return self._items(Call("GET", f"{self._space_path}/groups", query={"limit": limit, "cursor": cursor}))

    async def make_group(
        self, body: types.GroupFields | None = None, *, idempotency_key: str | None = None
    ) -> types.Group:
        """Create a group, with the caller as its first member."""
        return await self._call(
            Call(
                "POST",
                f"{self._space_path}/groups",
                body={} if body is None else body,
                key=idempotency_key or new_key(),
            )
        )

    async def join_group(self, body: types.Joining, *, idempotency_key: str | None = None) -> types.Group:
        """Join a group by an invitation's code."""
        return await self._call(
            Call("POST", f"{self._space_path}/groups/join", body=body, key=idempotency_key or new_key())
        )

    async def delete_group(self, group: str, *, etag: ETag | None = None) -> None:
        """Delete a group.

        For the group's maker.
        """
        await self._call(Call("DELETE", f"{self._space_path}/groups/{segment(group)}", etag=etag))

    async def get_group(self, group: str, *, etag: ETag | None = None) -> types.Group:
        """Read a group that the caller is in."""
        return await self._call(Call("GET", f"{self._space_path}/groups/{segment(group)}", etag=etag))

    async def patch_group(self, group: str, body: types.MergePatch, *, etag: ETag | None = None) -> types.Group:
        """Change a group's name.

        For the group's maker.
        """
        return await self._call(Call("PATCH", f"{self._space_path}/groups/{segment(group)}", body=body, etag=etag))

    async def rename_group(self, group: str, body: types.GroupFields, *, etag: ETag | None = None) -> types.Group:
        """Rename a group.

        For the group's maker.
        """
        return await self._call(Call("PUT", f"{self._space_path}/groups/{segment(group)}", body=body, etag=etag))

    async def invite(
        self, group: str, body: types.InvitationFields | None = None, *, idempotency_key: str | None = None
    ) -> types.NewInvitation:
        """Create an invitation, whose code lets people join until it expires."""
        return await self._call(
            Call(
                "POST",
                f"{self._space_path}/groups/{segment(group)}/invitations",
                body={} if body is None else body,
                key=idempotency_key or new_key(),
            )
        )

    async def disinvite(self, group: str, id: str) -> None:
        """Revoke an invitation."""
        await self._call(Call("DELETE", f"{self._space_path}/groups/{segment(group)}/invitations/{segment(id)}"))

    async def remove_member(self, group: str, user: str) -> None:
        """Leave a group, or as its maker, remove a member.

        Removing a member revokes all open invitations, because that member may know their codes.
        """
        await self._call(Call("DELETE", f"{self._space_path}/groups/{segment(group)}/members/{segment(user)}"))

    async def admit_guest(self, body: types.GuestFields | None = None) -> types.NewGuest:
        """Sign up as a guest, in a space that has `guests` on."""
        return await self._call(
            Call("POST", f"{self._space_path}/guests", body={} if body is None else body, is_repeatable=False)
        )

    async def plan_attachments(self, body: types.UploadedMedia) -> types.AttachmentsPlan:
        """Plan how a work lists the files that an import uploaded.

        For staff. The patch replaces the files that earlier imports put in the same slots, and keeps all others.
        Nothing changes until you send it.
        """
        return await self._call(Call("POST", f"{self._space_path}/imports/attachments", body=body))

    async def plan_collection(
        self,
        body: bytes,
        *,
        id_from: str | None = None,
        room_from: str | None = None,
        title_from: str | None = None,
        artists_from: str | None = None,
        date_from: str | None = None,
        text_from: str | None = None,
        column: str | None = None,
        attr: str | None = None,
        on_view: str | None = None,
        off_view: str | None = None,
        name: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        language: str | None = None,
        prune: bool | None = None,
    ) -> types.ImportPlan:
        """Plan the import of a museum's export.

        For staff. The body is a CSV, JSON, JSON Lines or .xlsx file. Nothing changes until you make the calls in
        the plan.

        `id_from`: The column that holds the ids, if it has an unusual name. The other `_from` parameters work the
        same way.

        `column`: Maps any field to a column, as `FIELD=COLUMN`, one on each line. Use a dot to name a nested
        value.

        `attr`: Columns to copy to attributes, as `NAME=COLUMN`, one on each line.

        `on_view`: Rooms that are open to the public but would otherwise be held back, one on each line.

        `off_view`: Rooms that mean "not on view", one on each line.

        `name`: The collection's name. Use it to keep several collections apart in one space.

        `sheet`: The sheet to read, if the workbook has several.

        `encoding`: The file's text encoding. Set it if the plan's `read_as` shows the wrong one.

        `language`: The language of the titles and texts, such as `en`. Columns such as `title_fr` are
        translations.

        `prune`: Remove the works of earlier imports that are no longer on view in this file.
        """
        return await self._call(
            Call(
                "POST",
                f"{self._space_path}/imports/collection",
                body=body,
                query={
                    "id_from": id_from,
                    "room_from": room_from,
                    "title_from": title_from,
                    "artists_from": artists_from,
                    "date_from": date_from,
                    "text_from": text_from,
                    "column": column,
                    "attr": attr,
                    "on_view": on_view,
                    "off_view": off_view,
                    "name": name,
                    "sheet": sheet,
                    "encoding": encoding,
                    "language": language,
                    "prune": prune,
                },
            )
        )

    async def plan_media(
        self,
        body: types.MediaFolder,
        *,
        id_from: str | None = None,
        room_from: str | None = None,
        title_from: str | None = None,
        artists_from: str | None = None,
        date_from: str | None = None,
        text_from: str | None = None,
        column: str | None = None,
        attr: str | None = None,
        on_view: str | None = None,
        off_view: str | None = None,
        name: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        language: str | None = None,
        prune: bool | None = None,
    ) -> types.MediaPlan:
        """Match a folder's files to the works of a museum's export.

        For staff. Give the same parameters as for the collection's plan. When that plan's calls are made, upload
        each work's files, and ask for the patch that attaches them.

        `id_from`: The column that holds the ids, if it has an unusual name. The other `_from` parameters work the
        same way.

        `column`: Maps any field to a column, as `FIELD=COLUMN`, one on each line. Use a dot to name a nested
        value.

        `attr`: Columns to copy to attributes, as `NAME=COLUMN`, one on each line.

        `on_view`: Rooms that are open to the public but would otherwise be held back, one on each line.

        `off_view`: Rooms that mean "not on view", one on each line.

        `name`: The collection's name. Use it to keep several collections apart in one space.

        `sheet`: The sheet to read, if the workbook has several.

        `encoding`: The file's text encoding. Set it if the plan's `read_as` shows the wrong one.

        `language`: The language of the titles and texts, such as `en`. Columns such as `title_fr` are
        translations.

        `prune`: Remove the works of earlier imports that are no longer on view in this file.
        """
        return await self._call(
            Call(
                "POST",
                f"{self._space_path}/imports/media",
                body=body,
                query={
                    "id_from": id_from,
                    "room_from": room_from,
                    "title_from": title_from,
                    "artists_from": artists_from,
                    "date_from": date_from,
                    "text_from": text_from,
                    "column": column,
                    "attr": attr,
                    "on_view": on_view,
                    "off_view": off_view,
                    "name": name,
                    "sheet": sheet,
                    "encoding": encoding,
                    "language": language,
                    "prune": prune,
                },
            )
        )

    async def plan_places(
        self,
        body: bytes,
        *,
        file_name: str | None = None,
        id_from: str | None = None,
        name_from: str | None = None,
        kind_from: str | None = None,
        parent_from: str | None = None,
        level_from: str | None = None,
        radius_from: str | None = None,
        lat_from: str | None = None,
        lon_from: str | None = None,
        id_prefix: str | None = None,
        id: str | None = None,
        name: str | None = None,
        kind: str | None = None,
        parent: str | None = None,
        level: float | None = None,
        radius_m: float | None = None,
        attr: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        create_parents: bool | None = None,
        merge: bool | None = None,
        settle_s: float | None = None,
        exit_margin_m: float | None = None,
        expires_at: datetime | str | None = None,
        public: bool | None = None,
        to_user: str | None = None,
        to_group: str | None = None,
        to_user_from: str | None = None,
        set: str | None = None,
        prune: bool | None = None,
    ) -> types.ImportPlan:
        """Plan the import of places.

        For staff. The body is a GeoJSON, KML, KMZ, CSV or .xlsx file, or a zip archive such as a shapefile or an
        IMDF venue. Nothing changes until you make the calls in the plan.

        `file_name`: The file's name, which is used only in messages.

        `id_from`: The property or column that holds the ids. The other `_from` parameters work the same way.

        `id_prefix`: A prefix to add to every id.

        `id`: The place's id, if the file holds only one place.

        `name`: The name to give every place.

        `kind`: The kind to give every place.

        `parent`: The parent to give every place that has none.

        `level`: The floor level to give every place.

        `radius_m`: The radius to give every point and line that has none.

        `attr`: Properties to keep as attributes even though they have the name of a field, one on each line.

        `sheet`: The sheet to read, if the workbook has several.

        `encoding`: The file's text encoding. Set it if the plan's `read_as` shows the wrong one.

        `create_parents`: Create the parents that are in neither the file nor the space.

        `merge`: Merge polygons that have the same id into one place.

        `settle_s`: The `settle_s` to give every place that has none.

        `exit_margin_m`: The `exit_margin_m` to give every place that has none.

        `expires_at`: The `expires_at` to give every place that has none.

        `public`: Show the places to every member. With no choice of audience, only staff and services see the new
        places.

        `to_user`: Show the places to these users, one on each line.

        `to_group`: Show the places to these groups, one on each line.

        `to_user_from`: Show each place to the user whose id is in this property.

        `set`: The name of the set that the places belong to. It is stored in their attribute `imported_as`.

        `prune`: Delete the places of the `set` that are no longer in the file.
        """
        return await self._call(
            Call(
                "POST",
                f"{self._space_path}/imports/places",
                body=body,
                query={
                    "file_name": file_name,
                    "id_from": id_from,
                    "name_from": name_from,
                    "kind_from": kind_from,
                    "parent_from": parent_from,
                    "level_from": level_from,
                    "radius_from": radius_from,
                    "lat_from": lat_from,
                    "lon_from": lon_from,
                    "id_prefix": id_prefix,
                    "id": id,
                    "name": name,
                    "kind": kind,
                    "parent": parent,
                    "level": level,
                    "radius_m": radius_m,
                    "attr": attr,
                    "sheet": sheet,
                    "encoding": encoding,
                    "create_parents": create_parents,
                    "merge": merge,
                    "settle_s": settle_s,
                    "exit_margin_m": exit_margin_m,
                    "expires_at": expires_at,
                    "public": public,
                    "to_user": to_user,
                    "to_group": to_group,
                    "to_user_from": to_user_from,
                    "set": set,
                    "prune": prune,
                },
            )
        )

    async def plan_users(
        self,
        body: bytes,
        *,
        id_from: str | None = None,
        column: str | None = None,
        attr: str | None = None,
        number: str | None = None,
        group: str | None = None,
        allow_services: bool | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
    ) -> types.ImportPlan:
        """Plan the import of users.

        For services. The body is a CSV, JSON, JSON Lines or .xlsx file. Nothing changes until you make the calls
        in the plan.

        `id_from`: The column that holds the ids, if it has an unusual name.

        `column`: Maps any field to a column, as `FIELD=COLUMN`, one on each line.

        `attr`: Columns to keep as attributes even though they have the name of a field, one on each line.

        `number`: Columns whose attributes are numbers, and not text, one on each line.

        `group`: Groups to put every user in, besides their others, one on each line.

        `allow_services`: Let the file make services, and change the role of a service.

        `sheet`: The sheet to read, if the workbook has several.

        `encoding`: The file's text encoding. Set it if the plan's `read_as` shows the wrong one.
        """
        return await self._call(
            Call(
                "POST",
                f"{self._space_path}/imports/users",
                body=body,
                query={
                    "id_from": id_from,
                    "column": column,
                    "attr": attr,
                    "number": number,
                    "group": group,
                    "allow_services": allow_services,
                    "sheet": sheet,
                    "encoding": encoding,
                },
            )
        )

    async def delete_jwt(self, *, etag: ETag | None = None) -> None:
        """Stop accepting JWTs.

        For services. The users that JWTs created are kept.
        """
        await self._call(Call("DELETE", f"{self._space_path}/jwt", etag=etag))

    async def get_jwt(self, *, etag: ETag | None = None) -> types.JwtFields:
        """Read the space's settings for JWTs.

        For services.
        """
        return await self._call(Call("GET", f"{self._space_path}/jwt", etag=etag))

    async def patch_jwt(self, body: types.MergePatch, *, etag: ETag | None = None) -> types.JwtFields:
        """Change some of the settings for JWTs.

        For services. The secret is kept unless the patch gives a new one.
        """
        return await self._call(Call("PATCH", f"{self._space_path}/jwt", body=body, etag=etag))

    async def put_jwt(self, body: types.JwtFields, *, etag: ETag | None = None) -> types.JwtFields:
        """Accept an app's JWTs as tokens.

        For services. A JWT's `sub` is the user's id, and the user is created at first use. Changing these
        settings closes the streams that were opened with JWTs.
        """
        return await self._call(Call("PUT", f"{self._space_path}/jwt", body=body, etag=etag))

    async def view_link(self) -> types.LinkView:
        """Read what a link shows.

        It takes a link's token, and no other.
        """
        return await self._call(Call("GET", f"{self._space_path}/link"))

    async def list_locations(
        self,
        *,
        group: str | None = None,
        lat: float | None = None,
        lon: float | None = None,
        within_m: float | None = None,
        bbox: str | None = None,
        filter: str | None = None,
        max_age_s: float | None = None,
        include: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> types.UserLocationPage:
        """List the locations of all users whom the caller may see, by id or by distance, or stream them.

        With `Accept: text/event-stream`, each event's `data` is one item. The stream first sends every user, and
        then those who have changed, at most four times a second. It has only the latest positions, and can't be
        resumed. It takes no parameter but `group`.

        `group`: Only the members of this group.

        `lat`: With `lon`: list the users who have a fix, nearest to this point first.

        `within_m`: Only those within this distance of `lat` and `lon`.

        `bbox`: Only those whose fix is in this box: `WEST,SOUTH,EAST,NORTH`.

        `filter`: Only those of whom this filter on `user.*` is true.

        `max_age_s`: Only those whose `at` is no older than this.

        `include`: With `context`, each item has the user's `context`, `attrs` and `still_s`, if the caller may
        read them.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/locations",
                query={
                    "group": group,
                    "lat": lat,
                    "lon": lon,
                    "within_m": within_m,
                    "bbox": bbox,
                    "filter": filter,
                    "max_age_s": max_age_s,
                    "include": include,
                    "limit": limit,
                    "cursor": cursor,
                },
            )
        )

    def iter_locations(
        self,
        *,
        group: str | None = None,
        lat: float | None = None,
        lon: float | None = None,
        within_m: float | None = None,
        bbox: str | None = None,
        filter: str | None = None,
        max_age_s: float | None = None,
        include: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> AsyncIterator[types.UserLocation]:
        """Every item of `list_locations`, fetched in pages of `limit`."""
        return self._items(
            Call(
                "GET",
                f"{self._space_path}/locations",
                query={
                    "group": group,
                    "lat": lat,
                    "lon": lon,
                    "within_m": within_m,
                    "bbox": bbox,
                    "filter": filter,
                    "max_age_s": max_age_s,
                    "include": include,
                    "limit": limit,
                    "cursor": cursor,
                },
            )
        )

    async def report_locations(
        self, body: types.ReportBatch, *, idempotency_key: str | None = None
    ) -> types.BatchResults:
        """Report for many users at once.

        For services. A bad report does not fail the others.
        """
        return await self._call(
            Call("POST", f"{self._space_path}/locations", body=body, key=idempotency_key or new_key())
        )

    async def list_places(
        self,
        *,
        kind: str | None = None,
        lat: float | None = None,
        lon: float | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> types.PlacePage:
        """List the places that the caller may see, by id or nearest first.

        `kind`: Only places of this kind.

        `lat`: With `lon`: list only places that have a shape, nearest to this point first.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/places",
                query={"kind": kind, "lat": lat, "lon": lon, "limit": limit, "cursor": cursor},
            )
        )

    def iter_places(
        self,
        *,
        kind: str | None = None,
        lat: float | None = None,
        lon: float | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> AsyncIterator[types.Place]:
        """Every item of `list_places`, fetched in pages of `limit`."""
        return self._items(
            Call(
                "GET",
                f"{self._space_path}/places",
                query={"kind": kind, "lat": lat, "lon": lon, "limit": limit, "cursor": cursor},
            )
        )

    async def post_place(
        self, body: types.PlaceFields | None = None, *, idempotency_key: str | None = None
    ) -> types.Place:
        """Create a place, with an id that the server picks.

        A member's place can't have a parent, an alias or `exclusive`. Other members see it only if its audience
        lists them.
        """
        return await self._call(
            Call(
                "POST",
                f"{self._space_path}/places",
                body={} if body is None else body,
                key=idempotency_key or new_key(),
            )
        )

    async def delete_place(self, id: str, *, etag: ETag | None = None) -> None:
        """Delete a place.

        The place's children move up to its parent. So do the users who had reported the place by name.
        """
        await self._call(Call("DELETE", f"{self._space_path}/places/{segment(id)}", etag=etag))

    async def get_place(self, id: str, *, etag: ETag | None = None) -> types.Place:
        """Read a place."""
        return await self._call(Call("GET", f"{self._space_path}/places/{segment(id)}", etag=etag))

    async def patch_place(self, id: str, body: types.MergePatch, *, etag: ETag | None = None) -> types.Place:
        """Change some of a place's fields.

        For the place's creator, and for staff.
        """
        return await self._call(Call("PATCH", f"{self._space_path}/places/{segment(id)}", body=body, etag=etag))

    async def put_place(self, id: str, body: types.PlaceFields, *, etag: ETag | None = None) -> types.Place:
        """Create or replace a place.

        For staff. A member may replace a place that they created.
        """
        return await self._call(Call("PUT", f"{self._space_path}/places/{segment(id)}", body=body, etag=etag))

    async def list_occupants(self, id: str) -> types.Occupants:
        """List the users in a place whom the caller may see."""
        return await self._call(Call("GET", f"{self._space_path}/places/{segment(id)}/occupants"))

    async def list_publications(
        self,
        *,
        held: bool | None = None,
        standing: bool | None = None,
        ended: bool | None = None,
        urgent_first: bool | None = None,
        author: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> types.PublicationPage:
        """List the publications that the caller may read, by id.

        The list includes expired publications. To search the live ones, use a query.

        `held`: Only publications that are held, or only those that are not.

        `standing`: Only standing publications, or only the others.

        `ended`: Only publications that have expired or were cancelled, or only the others.

        `urgent_first`: Sort by urgency, not by id: those that have not ended by priority and then by their last
        change, and then the others by their end. The latest come first.

        `author`: Only publications by this user, or by the caller with `me`. Another user's anonymous ones are
        left out.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/publications",
                query={
                    "held": held,
                    "standing": standing,
                    "ended": ended,
                    "urgent_first": urgent_first,
                    "author": author,
                    "limit": limit,
                    "cursor": cursor,
                },
            )
        )

    def iter_publications(
        self,
        *,
        held: bool | None = None,
        standing: bool | None = None,
        ended: bool | None = None,
        urgent_first: bool | None = None,
        author: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> AsyncIterator[types.Publication]:
        """Every item of `list_publications`, fetched in pages of `limit`."""
        return self._items(
            Call(
                "GET",
                f"{self._space_path}/publications",
                query={
                    "held": held,
                    "standing": standing,
                    "ended": ended,
                    "urgent_first": urgent_first,
                    "author": author,
                    "limit": limit,
                    "cursor": cursor,
                },
            )
        )

    async def post_publication(
        self, body: types.PublicationFields, *, idempotency_key: str | None = None
    ) -> types.Publication:
        """Publish, under an id that the server picks."""
        return await self._call(
            Call("POST", f"{self._space_path}/publications", body=body, key=idempotency_key or new_key())
        )

    async def delete_publication(self, id: str, *, notify: bool | None = None, etag: ETag | None = None) -> None:
        """Delete a publication, with its comments.

        `notify`: Notify the users who received the publication as an item and are still in its audience. The
        publication must have `track` on.
        """
        await self._call(
            Call("DELETE", f"{self._space_path}/publications/{segment(id)}", query={"notify": notify}, etag=etag)
        )

    async def get_publication(self, id: str, *, etag: ETag | None = None) -> types.Publication:
        """Read a publication."""
        return await self._call(Call("GET", f"{self._space_path}/publications/{segment(id)}", etag=etag))

    async def patch_publication(
        self, id: str, body: types.MergePatch, *, notify: bool | None = None, etag: ETag | None = None
    ) -> types.Publication:
        """Change some of a publication's fields.

        For the publication's author, and for staff.

        `notify`: Notify the users who received the publication as an item and are still in its audience. The
        publication must have `track` on.
        """
        return await self._call(
            Call(
                "PATCH",
                f"{self._space_path}/publications/{segment(id)}",
                body=body,
                query={"notify": notify},
                etag=etag,
            )
        )

    async def put_publication(
        self, id: str, body: types.PublicationFields, *, notify: bool | None = None, etag: ETag | None = None
    ) -> types.Publication:
        """Create or replace a publication.

        For staff. A member may replace their own publication.

        `notify`: Notify the users who received the publication as an item and are still in its audience. The
        publication must have `track` on.
        """
        return await self._call(
            Call(
                "PUT", f"{self._space_path}/publications/{segment(id)}", body=body, query={"notify": notify}, etag=etag
            )
        )

    async def approve_publication(self, id: str, *, etag: ETag | None = None) -> types.Publication:
        """Approve a publication that is held.

        For staff. Send the publication's ETag, so that you approve only the version that you have read.
        """
        return await self._call(Call("PUT", f"{self._space_path}/publications/{segment(id)}/approval", etag=etag))

    async def cancel_publication(
        self, id: str, body: types.AllClearFields | None = None, *, idempotency_key: str | None = None
    ) -> types.Publication:
        """Cancel a publication, and send the all-clear to those who got it.

        For its author, and for staff. The publication and its record of deliveries stay. Cancelling it again
        changes nothing.
        """
        return await self._call(
            Call(
                "POST",
                f"{self._space_path}/publications/{segment(id)}/cancel",
                body={} if body is None else body,
                key=idempotency_key or new_key(),
            )
        )

    async def list_comments(self, id: str, *, limit: int | None = None, cursor: str | None = None) -> types.CommentPage:
        """List a publication's comments, oldest first.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/publications/{segment(id)}/comments",
                query={"limit": limit, "cursor": cursor},
            )
        )

    def iter_comments(
        self, id: str, *, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.Comment]:
        """Every item of `list_comments`, fetched in pages of `limit`."""
        return self._items(
            Call(
                "GET",
                f"{self._space_path}/publications/{segment(id)}/comments",
                query={"limit": limit, "cursor": cursor},
            )
        )

    async def post_comment(
        self, id: str, body: types.CommentFields, *, idempotency_key: str | None = None
    ) -> types.Comment:
        """Comment on a publication.

        The publication's author and earlier commenters are notified, except the comment's writer. The call is
        refused if the publication has `comments` off.
        """
        return await self._call(
            Call(
                "POST",
                f"{self._space_path}/publications/{segment(id)}/comments",
                body=body,
                key=idempotency_key or new_key(),
            )
        )

    async def delete_comment(self, id: str, comment: str) -> None:
        """Delete a comment.

        For the comment's writer, the publication's author, and staff. Inboxes then show the comment as withdrawn.
        """
        await self._call(Call("DELETE", f"{self._space_path}/publications/{segment(id)}/comments/{segment(comment)}"))

    async def flag_comment(
        self, id: str, comment: str, body: types.FlagFields | None = None, *, idempotency_key: str | None = None
    ) -> None:
        """Report a comment to staff.

        Its writer is not told.
        """
        await self._call(
            Call(
                "POST",
                f"{self._space_path}/publications/{segment(id)}/comments/{segment(comment)}/flags",
                body={} if body is None else body,
                key=idempotency_key or new_key(),
            )
        )

    async def list_deliveries(
        self, id: str, *, limit: int | None = None, cursor: str | None = None
    ) -> types.DeliveryPage:
        """List who got each revision of a publication, and how each channel fared.

        For services. Users come in the order in which they were created.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/publications/{segment(id)}/deliveries",
                query={"limit": limit, "cursor": cursor},
            )
        )

    def iter_deliveries(
        self, id: str, *, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.Delivery]:
        """Every item of `list_deliveries`, fetched in pages of `limit`."""
        return self._items(
            Call(
                "GET",
                f"{self._space_path}/publications/{segment(id)}/deliveries",
                query={"limit": limit, "cursor": cursor},
            )
        )

    async def export_deliveries(self, id: str) -> bytes:
        """Read all of a publication's deliveries as CSV.

        For services. Each row is one channel of one delivery. An id that starts like a formula gets a `'` before
        it.
        """
        return await self._call(
            Call("GET", f"{self._space_path}/publications/{segment(id)}/deliveries.csv", gives_bytes=True)
        )

    async def delete_feedback(self, id: str, *, user: str | None = None) -> None:
        """Remove a rating.

        `user`: The user whose rating this is. Only a service may name another user. By default, the caller.
        """
        await self._call(
            Call("DELETE", f"{self._space_path}/publications/{segment(id)}/feedback", query={"user": user})
        )

    async def post_feedback(self, id: str, body: types.Feedback, *, idempotency_key: str | None = None) -> None:
        """Like or dislike a publication.

        The rating replaces the user's earlier one. It does not affect other users' recommendations.
        """
        await self._call(
            Call(
                "POST",
                f"{self._space_path}/publications/{segment(id)}/feedback",
                body=body,
                key=idempotency_key or new_key(),
            )
        )

    async def flag_publication(
        self, id: str, body: types.FlagFields | None = None, *, idempotency_key: str | None = None
    ) -> None:
        """Report a publication to staff.

        Its author is not told.
        """
        await self._call(
            Call(
                "POST",
                f"{self._space_path}/publications/{segment(id)}/flags",
                body={} if body is None else body,
                key=idempotency_key or new_key(),
            )
        )

    async def get_related(
        self,
        id: str,
        *,
        limit: int | None = None,
        topic: str | None = None,
        filter: str | None = None,
        place: str | None = None,
        variety: float | None = None,
    ) -> types.Recommendations:
        """List the live publications that are most similar to this one.

        The list has only publications that the caller may receive. It leaves out copies of this one, and those
        that the caller has rated.

        `limit`: The most items to return: 1 to 1000. By default, 10.

        `topic`: Only publications with a topic that matches this pattern.

        `filter`: Only publications that match this filter, in CQL2 text.

        `place`: Only publications in this place or its descendants.

        `variety`: From 0, the default, to 1. A higher value prefers items that differ from each other over the
        most similar ones.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/publications/{segment(id)}/related",
                query={"limit": limit, "topic": topic, "filter": filter, "place": place, "variety": variety},
            )
        )

    async def get_delivery_report(self, id: str) -> types.DeliveryReport:
        """Count the users who received a publication, and those who have read it.

        For the publication's author, and for staff. If the publication has ever had a `where` or a `when`, only
        for services.
        """
        return await self._call(Call("GET", f"{self._space_path}/publications/{segment(id)}/report"))

    async def query(self, body: types.QueryFields | None = None) -> types.Found:
        """Search or summarize the live publications that the caller may receive.

        A service searches all live publications.
        """
        return await self._call(Call("POST", f"{self._space_path}/query", body={} if body is None else body))

    async def get_site(self) -> types.Site:
        """Read the server's settings that the pages need.

        For staff, because the map tiles' URL may contain a key. With `--public-map-tiles`, for every user and
        link.
        """
        return await self._call(Call("GET", f"{self._space_path}/site"))

    async def list_sources(self, *, limit: int | None = None, cursor: str | None = None) -> types.PolledSourcePage:
        """List the sources with their health, by id.

        For staff.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(Call("GET", f"{self._space_path}/sources", query={"limit": limit, "cursor": cursor}))

    def iter_sources(self, *, limit: int | None = None, cursor: str | None = None) -> AsyncIterator[types.PolledSource]:
        """Every item of `list_sources`, fetched in pages of `limit`."""
        return self._items(Call("GET", f"{self._space_path}/sources", query={"limit": limit, "cursor": cursor}))

    async def delete_source(self, id: str, *, etag: ETag | None = None) -> None:
        """Delete a source.

        For staff, or for services if it reads positions. The publications that it made stay.
        """
        await self._call(Call("DELETE", f"{self._space_path}/sources/{segment(id)}", etag=etag))

    async def get_source(self, id: str, *, etag: ETag | None = None) -> types.PolledSource:
        """Read a source and its health.

        For staff.
        """
        return await self._call(Call("GET", f"{self._space_path}/sources/{segment(id)}", etag=etag))

    async def patch_source(self, id: str, body: types.MergePatch, *, etag: ETag | None = None) -> types.PolledSource:
        """Change some of a source's fields.

        For staff.
        """
        return await self._call(Call("PATCH", f"{self._space_path}/sources/{segment(id)}", body=body, etag=etag))

    async def put_source(self, id: str, body: types.SourceFields, *, etag: ETag | None = None) -> types.PolledSource:
        """Have the server poll a feed, or read positions from its MQTT broker.

        A feed is for staff. A private address is refused, unless `--outbound-allow` lists it. MQTT is for
        services, and only the administrator may give a topic outside `PREFIX/SPACE/`.
        """
        return await self._call(Call("PUT", f"{self._space_path}/sources/{segment(id)}", body=body, etag=etag))

    async def list_place_stats(
        self,
        *,
        from_: datetime | str | None = None,
        to: datetime | str | None = None,
        by: Literal["hour", "day", "range"] | None = None,
        place: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> types.PlaceVisitsPage:
        """Count the visits to each place, by time and then by place.

        For staff. Only hours that have ended are counted. A figure that comes from fewer than five people is left
        out.

        `from_`: Only periods that start at this time or later. A date means its first moment in the space's time
        zone.

        `to`: Only periods that start before this time. A date is included whole.

        `by`: One row for each place in each `hour`, each `day` (the default), or the whole `range`.

        `place`: Only this place.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/stats/places",
                query={"from": from_, "to": to, "by": by, "place": place, "limit": limit, "cursor": cursor},
            )
        )

    def iter_place_stats(
        self,
        *,
        from_: datetime | str | None = None,
        to: datetime | str | None = None,
        by: Literal["hour", "day", "range"] | None = None,
        place: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> AsyncIterator[types.PlaceVisits]:
        """Every item of `list_place_stats`, fetched in pages of `limit`."""
        return self._items(
            Call(
                "GET",
                f"{self._space_path}/stats/places",
                query={"from": from_, "to": to, "by": by, "place": place, "limit": limit, "cursor": cursor},
            )
        )

    async def list_shared(self, *, limit: int | None = None, cursor: str | None = None) -> types.SubscriptionPage:
        """List the shared subscriptions, by id.

        For staff.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call("GET", f"{self._space_path}/subscriptions", query={"limit": limit, "cursor": cursor})
        )

    def iter_shared(self, *, limit: int | None = None, cursor: str | None = None) -> AsyncIterator[types.Subscription]:
        """Every item of `list_shared`, fetched in pages of `limit`."""
        return self._items(Call("GET", f"{self._space_path}/subscriptions", query={"limit": limit, "cursor": cursor}))

    async def delete_shared(self, id: str, *, etag: ETag | None = None) -> None:
        """Delete a shared subscription.

        For staff.
        """
        await self._call(Call("DELETE", f"{self._space_path}/subscriptions/{segment(id)}", etag=etag))

    async def get_shared(self, id: str, *, etag: ETag | None = None) -> types.Subscription:
        """Read a shared subscription.

        For staff.
        """
        return await self._call(Call("GET", f"{self._space_path}/subscriptions/{segment(id)}", etag=etag))

    async def patch_shared(self, id: str, body: types.MergePatch, *, etag: ETag | None = None) -> types.Subscription:
        """Change some of a shared subscription's fields.

        For staff.
        """
        return await self._call(Call("PATCH", f"{self._space_path}/subscriptions/{segment(id)}", body=body, etag=etag))

    async def put_shared(
        self, id: str, body: types.SubscriptionFields, *, etag: ETag | None = None
    ) -> types.Subscription:
        """Create or replace a shared subscription.

        For staff. It works as if each user in `for` had created it. Notifications name it as `@id`.
        """
        return await self._call(Call("PUT", f"{self._space_path}/subscriptions/{segment(id)}", body=body, etag=etag))

    async def list_topics(
        self, *, q: str | None = None, topic: str | None = None, limit: int | None = None, cursor: str | None = None
    ) -> types.TopicPage:
        """List or search the topics of the live publications that the caller may receive, by name.

        A service gets all topics.

        `q`: Only topics that contain this text, ignoring case.

        `topic`: Only topics that match this pattern, such as `photos/#`.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call("GET", f"{self._space_path}/topics", query={"q": q, "topic": topic, "limit": limit, "cursor": cursor})
        )

    def iter_topics(
        self, *, q: str | None = None, topic: str | None = None, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.Topic]:
        """Every item of `list_topics`, fetched in pages of `limit`."""
        return self._items(
            Call("GET", f"{self._space_path}/topics", query={"q": q, "topic": topic, "limit": limit, "cursor": cursor})
        )

    async def list_tours(self, *, limit: int | None = None, cursor: str | None = None) -> types.TourPage:
        """List the tours, by id.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(Call("GET", f"{self._space_path}/tours", query={"limit": limit, "cursor": cursor}))

    def iter_tours(self, *, limit: int | None = None, cursor: str | None = None) -> AsyncIterator[types.Tour]:
        """Every item of `list_tours`, fetched in pages of `limit`."""
        return self._items(Call("GET", f"{self._space_path}/tours", query={"limit": limit, "cursor": cursor}))

    async def delete_tour(self, id: str, *, etag: ETag | None = None) -> None:
        """Delete a tour.

        For staff. Its publications stay.
        """
        await self._call(Call("DELETE", f"{self._space_path}/tours/{segment(id)}", etag=etag))

    async def get_tour(self, id: str, *, etag: ETag | None = None) -> types.Tour:
        """Read a tour."""
        return await self._call(Call("GET", f"{self._space_path}/tours/{segment(id)}", etag=etag))

    async def patch_tour(self, id: str, body: types.MergePatch, *, etag: ETag | None = None) -> types.Tour:
        """Change some of a tour's fields.

        For staff.
        """
        return await self._call(Call("PATCH", f"{self._space_path}/tours/{segment(id)}", body=body, etag=etag))

    async def put_tour(self, id: str, body: types.TourFields, *, etag: ETag | None = None) -> types.Tour:
        """Create or replace a tour.

        For staff.
        """
        return await self._call(Call("PUT", f"{self._space_path}/tours/{segment(id)}", body=body, etag=etag))

    async def get_tour_stops(self, id: str) -> types.TourStops:
        """Read a tour's stops with their publications, in the caller's language."""
        return await self._call(Call("GET", f"{self._space_path}/tours/{segment(id)}/stops"))

    async def list_users(self, *, limit: int | None = None, cursor: str | None = None) -> types.UserPage:
        """List the users, by id.

        For services.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(Call("GET", f"{self._space_path}/users", query={"limit": limit, "cursor": cursor}))

    def iter_users(self, *, limit: int | None = None, cursor: str | None = None) -> AsyncIterator[types.User]:
        """Every item of `list_users`, fetched in pages of `limit`."""
        return self._items(Call("GET", f"{self._space_path}/users", query={"limit": limit, "cursor": cursor}))

    async def delete_user(self, user: str, *, etag: ETag | None = None) -> None:
        """Erase a user and all of the user's data.

        Users may erase themselves.
        """
        await self._call(Call("DELETE", f"{self._space_path}/users/{segment(user)}", etag=etag))

    async def get_user(self, user: str, *, etag: ETag | None = None) -> types.User:
        """Read a user."""
        return await self._call(Call("GET", f"{self._space_path}/users/{segment(user)}", etag=etag))

    async def patch_user(self, user: str, body: types.MergePatch, *, etag: ETag | None = None) -> types.User:
        """Change some of a user's fields.

        For services.
        """
        return await self._call(Call("PATCH", f"{self._space_path}/users/{segment(user)}", body=body, etag=etag))

    async def put_user(self, user: str, body: types.UserFields, *, etag: ETag | None = None) -> types.User:
        """Create or replace a user.

        For services.
        """
        return await self._call(Call("PUT", f"{self._space_path}/users/{segment(user)}", body=body, etag=etag))

    async def list_addresses(
        self, user: str, *, limit: int | None = None, cursor: str | None = None
    ) -> types.UserAddressPage:
        """List a user's addresses, by id.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call("GET", f"{self._space_path}/users/{segment(user)}/addresses", query={"limit": limit, "cursor": cursor})
        )

    def iter_addresses(
        self, user: str, *, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.UserAddress]:
        """Every item of `list_addresses`, fetched in pages of `limit`."""
        return self._items(
            Call("GET", f"{self._space_path}/users/{segment(user)}/addresses", query={"limit": limit, "cursor": cursor})
        )

    async def delete_address(self, user: str, id: str, *, etag: ETag | None = None) -> None:
        """Delete an address."""
        await self._call(Call("DELETE", f"{self._space_path}/users/{segment(user)}/addresses/{segment(id)}", etag=etag))

    async def get_address(self, user: str, id: str, *, etag: ETag | None = None) -> types.UserAddress:
        """Read an address."""
        return await self._call(
            Call("GET", f"{self._space_path}/users/{segment(user)}/addresses/{segment(id)}", etag=etag)
        )

    async def patch_address(
        self, user: str, id: str, body: types.MergePatch, *, etag: ETag | None = None
    ) -> types.UserAddress:
        """Change some of an address's fields."""
        return await self._call(
            Call("PATCH", f"{self._space_path}/users/{segment(user)}/addresses/{segment(id)}", body=body, etag=etag)
        )

    async def put_address(
        self, user: str, id: str, body: types.AddressFields, *, etag: ETag | None = None
    ) -> types.UserAddress:
        """Save an address, so that the standing publications that cover it reach its user anywhere."""
        return await self._call(
            Call("PUT", f"{self._space_path}/users/{segment(user)}/addresses/{segment(id)}", body=body, etag=etag)
        )

    async def list_alerts(self, user: str) -> types.AlertsInForce:
        """List the live standing publications that a user has been sent.

        One leaves the list when it expires, is cancelled or is deleted, and not when it is read.
        """
        return await self._call(Call("GET", f"{self._space_path}/users/{segment(user)}/alerts"))

    async def list_blocks(self, user: str) -> types.Blocks:
        """List the users whom a user has blocked."""
        return await self._call(Call("GET", f"{self._space_path}/users/{segment(user)}/blocks"))

    async def unblock_user(self, user: str, id: str) -> None:
        """Stop blocking a member."""
        await self._call(Call("DELETE", f"{self._space_path}/users/{segment(user)}/blocks/{segment(id)}"))

    async def block_user(self, user: str, id: str) -> None:
        """Block a member.

        The user no longer gets that member's publications and comments, except for anonymous ones. The member is
        not told.
        """
        await self._call(Call("PUT", f"{self._space_path}/users/{segment(user)}/blocks/{segment(id)}"))

    async def list_channels(
        self, user: str, *, limit: int | None = None, cursor: str | None = None
    ) -> types.ChannelPage:
        """List a user's channels with their health, by id.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call("GET", f"{self._space_path}/users/{segment(user)}/channels", query={"limit": limit, "cursor": cursor})
        )

    def iter_channels(
        self, user: str, *, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.Channel]:
        """Every item of `list_channels`, fetched in pages of `limit`."""
        return self._items(
            Call("GET", f"{self._space_path}/users/{segment(user)}/channels", query={"limit": limit, "cursor": cursor})
        )

    async def delete_channel(self, user: str, id: str, *, etag: ETag | None = None) -> None:
        """Delete a channel and its unsent messages."""
        await self._call(Call("DELETE", f"{self._space_path}/users/{segment(user)}/channels/{segment(id)}", etag=etag))

    async def get_channel(self, user: str, id: str, *, etag: ETag | None = None) -> types.Channel:
        """Read a channel with its health."""
        return await self._call(
            Call("GET", f"{self._space_path}/users/{segment(user)}/channels/{segment(id)}", etag=etag)
        )

    async def patch_channel(
        self, user: str, id: str, body: types.MergePatch, *, etag: ETag | None = None
    ) -> types.Channel:
        """Change some of a channel's fields.

        The channel keeps its secrets unless the patch gives new ones.
        """
        return await self._call(
            Call("PATCH", f"{self._space_path}/users/{segment(user)}/channels/{segment(id)}", body=body, etag=etag)
        )

    async def put_channel(
        self, user: str, id: str, body: types.ChannelFields, *, etag: ETag | None = None
    ) -> types.Channel:
        """Create or replace a channel.

        A new email address or phone number is sent a code, and gets nothing else until it is verified. Saving a
        channel that has ended starts it again.
        """
        return await self._call(
            Call("PUT", f"{self._space_path}/users/{segment(user)}/channels/{segment(id)}", body=body, etag=etag)
        )

    async def list_failures(
        self, user: str, id: str, *, limit: int | None = None, cursor: str | None = None
    ) -> types.FailurePage:
        """List the sends that a channel gave up in the last 30 days, oldest first.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/users/{segment(user)}/channels/{segment(id)}/failures",
                query={"limit": limit, "cursor": cursor},
            )
        )

    def iter_failures(
        self, user: str, id: str, *, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.Failure]:
        """Every item of `list_failures`, fetched in pages of `limit`."""
        return self._items(
            Call(
                "GET",
                f"{self._space_path}/users/{segment(user)}/channels/{segment(id)}/failures",
                query={"limit": limit, "cursor": cursor},
            )
        )

    async def resend_failures(
        self, user: str, id: str, body: types.Resend | None = None, *, idempotency_key: str | None = None
    ) -> None:
        """Resend the messages that a channel gave up.

        They keep their ids, and are sent before any messages that are waiting.
        """
        await self._call(
            Call(
                "POST",
                f"{self._space_path}/users/{segment(user)}/channels/{segment(id)}/resend",
                body={} if body is None else body,
                key=idempotency_key or new_key(),
            )
        )

    async def retry_channel(self, user: str, id: str, *, idempotency_key: str | None = None) -> None:
        """Try a failing channel now, without waiting for `next_try_at`.

        The delay between retries starts again from the shortest. The channel's schedule still applies.
        """
        await self._call(
            Call(
                "POST",
                f"{self._space_path}/users/{segment(user)}/channels/{segment(id)}/retry",
                body={},
                key=idempotency_key or new_key(),
            )
        )

    async def test_channel(self, user: str, id: str) -> types.TestResult:
        """Send a test message now, and return the result.

        The test ignores the channel's schedule. If it succeeds, a failing channel becomes healthy, and its
        waiting messages are sent at once.
        """
        return await self._call(
            Call(
                "POST",
                f"{self._space_path}/users/{segment(user)}/channels/{segment(id)}/test",
                body={},
                is_repeatable=False,
            )
        )

    async def verify_channel(self, user: str, id: str, body: types.Verification | None = None) -> types.Channel:
        """Verify an email address or a phone number, or ask for a new code."""
        return await self._call(
            Call(
                "POST",
                f"{self._space_path}/users/{segment(user)}/channels/{segment(id)}/verify",
                body={} if body is None else body,
                is_repeatable=False,
            )
        )

    async def delete_context(self, user: str, *, etag: ETag | None = None) -> None:
        """Empty a user's context."""
        await self._call(Call("DELETE", f"{self._space_path}/users/{segment(user)}/context", etag=etag))

    async def get_context(self, user: str, *, etag: ETag | None = None) -> types.Attributes:
        """Read a user's context."""
        return await self._call(Call("GET", f"{self._space_path}/users/{segment(user)}/context", etag=etag))

    async def patch_context(self, user: str, body: types.MergePatch, *, etag: ETag | None = None) -> types.Attributes:
        """Change some keys of a user's context."""
        return await self._call(
            Call("PATCH", f"{self._space_path}/users/{segment(user)}/context", body=body, etag=etag)
        )

    async def put_context(self, user: str, body: types.Attributes, *, etag: ETag | None = None) -> types.Attributes:
        """Replace a user's context.

        Filters read the context as `context.KEY`. Publications that now match are delivered at once.
        """
        return await self._call(Call("PUT", f"{self._space_path}/users/{segment(user)}/context", body=body, etag=etag))

    async def list_devices(self, user: str, *, limit: int | None = None, cursor: str | None = None) -> types.DevicePage:
        """List a user's devices, by id.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call("GET", f"{self._space_path}/users/{segment(user)}/devices", query={"limit": limit, "cursor": cursor})
        )

    def iter_devices(
        self, user: str, *, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.Device]:
        """Every item of `list_devices`, fetched in pages of `limit`."""
        return self._items(
            Call("GET", f"{self._space_path}/users/{segment(user)}/devices", query={"limit": limit, "cursor": cursor})
        )

    async def delete_device(self, user: str, id: str, *, etag: ETag | None = None) -> None:
        """Delete a device."""
        await self._call(Call("DELETE", f"{self._space_path}/users/{segment(user)}/devices/{segment(id)}", etag=etag))

    async def get_device(self, user: str, id: str, *, etag: ETag | None = None) -> types.Device:
        """Read a device."""
        return await self._call(
            Call("GET", f"{self._space_path}/users/{segment(user)}/devices/{segment(id)}", etag=etag)
        )

    async def patch_device(
        self, user: str, id: str, body: types.MergePatch, *, etag: ETag | None = None
    ) -> types.Device:
        """Change some of a device's fields."""
        return await self._call(
            Call("PATCH", f"{self._space_path}/users/{segment(user)}/devices/{segment(id)}", body=body, etag=etag)
        )

    async def put_device(
        self, user: str, id: str, body: types.DeviceFields, *, etag: ETag | None = None
    ) -> types.Device:
        """Save a device, to give it a priority or an external id."""
        return await self._call(
            Call("PUT", f"{self._space_path}/users/{segment(user)}/devices/{segment(id)}", body=body, etag=etag)
        )

    async def export_user(self, user: str) -> bytes:
        """Export all of a user's data as JSON Lines.

        The last line has the `type` `end`.
        """
        return await self._call(Call("GET", f"{self._space_path}/users/{segment(user)}/export", gives_bytes=True))

    async def get_feed(self, user: str, *, limit: int | None = None, cursor: str | None = None) -> types.ItemPage:
        """List the live publications that match the topics and filters of a user's subscriptions, newest first.

        The feed includes publications in any place, and those that were published before the user subscribed.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call("GET", f"{self._space_path}/users/{segment(user)}/feed", query={"limit": limit, "cursor": cursor})
        )

    def iter_feed(self, user: str, *, limit: int | None = None, cursor: str | None = None) -> AsyncIterator[types.Item]:
        """Every item of `get_feed`, fetched in pages of `limit`."""
        return self._items(
            Call("GET", f"{self._space_path}/users/{segment(user)}/feed", query={"limit": limit, "cursor": cursor})
        )

    async def get_inbox(
        self,
        user: str,
        *,
        after: int | None = None,
        order: int | None = None,
        limit: int | None = None,
        wait_s: float | None = None,
    ) -> types.InboxPage:
        """Read a user's notifications, or wait for the next.

        `after`: The last `seq` that the reader has. By default, 0.

        `order`: The `order` of the notification that `after` names. If you send it, a restore from a backup is
        always detected.

        `limit`: The most notifications to return: 1 to 1000. By default, 100.

        `wait_s`: If there is no notification, wait this many seconds for one. A value above 300 counts as 300.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/users/{segment(user)}/inbox",
                query={"after": after, "order": order, "limit": limit, "wait_s": wait_s},
            )
        )

    async def mark_read(self, user: str, body: types.ReadMark, *, idempotency_key: str | None = None) -> None:
        """Mark an inbox as read up to a `seq`, on all the user's devices."""
        await self._call(
            Call(
                "POST",
                f"{self._space_path}/users/{segment(user)}/inbox/read",
                body=body,
                key=idempotency_key or new_key(),
            )
        )

    async def set_language(self, user: str, body: types.LanguageFields) -> types.User:
        """Change or remove a user's language.

        For the user, and for services. Leave out `language` to remove it.
        """
        return await self._call(Call("PUT", f"{self._space_path}/users/{segment(user)}/language", body=body))

    async def list_links(self, user: str, *, limit: int | None = None, cursor: str | None = None) -> types.LinkPage:
        """List a user's links that have not expired, by id.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call("GET", f"{self._space_path}/users/{segment(user)}/links", query={"limit": limit, "cursor": cursor})
        )

    def iter_links(
        self, user: str, *, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.Link]:
        """Every item of `list_links`, fetched in pages of `limit`."""
        return self._items(
            Call("GET", f"{self._space_path}/users/{segment(user)}/links", query={"limit": limit, "cursor": cursor})
        )

    async def make_link(
        self, user: str, body: types.LinkFields | None = None, *, idempotency_key: str | None = None
    ) -> types.NewLink:
        """Make a link that shows where a user is, to someone who has no account."""
        return await self._call(
            Call(
                "POST",
                f"{self._space_path}/users/{segment(user)}/links",
                body={} if body is None else body,
                key=idempotency_key or new_key(),
            )
        )

    async def revoke_link(self, user: str, id: str) -> None:
        """Revoke a link."""
        await self._call(Call("DELETE", f"{self._space_path}/users/{segment(user)}/links/{segment(id)}"))

    async def get_location(self, user: str, *, at: datetime | str | None = None) -> types.Location:
        """Read a user's location.

        The answer is the same 404 if the user is hidden from the caller, is nowhere, or does not exist. A link's
        token may read its own user's present location.

        `at`: Give the last fix at or before this time, from the user's history.
        """
        return await self._call(Call("GET", f"{self._space_path}/users/{segment(user)}/location", query={"at": at}))

    async def report_location(
        self, user: str, body: types.ReportFields, *, idempotency_key: str | None = None
    ) -> types.Reported:
        """Report where a user is.

        If the token's scope is not `full`, the answer reveals nothing: `status` is `applied`, `places` and
        `notifications` are empty, and `last_seq` is 0.
        """
        return await self._call(
            Call(
                "POST",
                f"{self._space_path}/users/{segment(user)}/location",
                body=body,
                key=idempotency_key or new_key(),
            )
        )

    async def get_report_problems(self, user: str) -> types.ReportProblems:
        """List a user's dropped and corrected points.

        Points from the same device with the same cause are counted together. The list contains no coordinates.
        """
        return await self._call(Call("GET", f"{self._space_path}/users/{segment(user)}/location/problems"))

    async def rename_guest(self, user: str, body: types.GuestFields) -> types.User:
        """Change or remove a user's name.

        For a guest, and for services. Leave out `name` to remove it.
        """
        return await self._call(Call("PUT", f"{self._space_path}/users/{segment(user)}/name", body=body))

    async def delete_profile(self, user: str) -> None:
        """Reset a user's profile.

        The user's ratings are deleted, and the publications received until now no longer affect recommendations.
        """
        await self._call(Call("DELETE", f"{self._space_path}/users/{segment(user)}/profile"))

    async def get_profile(self, user: str) -> types.Profile:
        """Read a user's profile: its main terms, and the user's ratings."""
        return await self._call(Call("GET", f"{self._space_path}/users/{segment(user)}/profile"))

    async def get_recommendations(
        self,
        user: str,
        *,
        limit: int | None = None,
        topic: str | None = None,
        filter: str | None = None,
        place: str | None = None,
        variety: float | None = None,
    ) -> types.Recommendations:
        """List the live publications that are most similar to those that a user liked or received.

        The list leaves out the user's own publications, and those that the user has rated. Publications that the
        user already received come last.

        `limit`: The most items to return: 1 to 1000. By default, 10.

        `topic`: Only publications with a topic that matches this pattern.

        `filter`: Only publications that match this filter, in CQL2 text.

        `place`: Only publications in this place or its descendants.

        `variety`: From 0, the default, to 1. A higher value prefers items that differ from each other over the
        most similar ones.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/users/{segment(user)}/recommendations",
                query={"limit": limit, "topic": topic, "filter": filter, "place": place, "variety": variety},
            )
        )

    async def list_shares(self, user: str, *, limit: int | None = None, cursor: str | None = None) -> types.SharePage:
        """List a user's shares, by id.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call("GET", f"{self._space_path}/users/{segment(user)}/shares", query={"limit": limit, "cursor": cursor})
        )

    def iter_shares(
        self, user: str, *, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.Share]:
        """Every item of `list_shares`, fetched in pages of `limit`."""
        return self._items(
            Call("GET", f"{self._space_path}/users/{segment(user)}/shares", query={"limit": limit, "cursor": cursor})
        )

    async def delete_share(self, user: str, id: str, *, etag: ETag | None = None) -> None:
        """End a share."""
        await self._call(Call("DELETE", f"{self._space_path}/users/{segment(user)}/shares/{segment(id)}", etag=etag))

    async def get_share(self, user: str, id: str, *, etag: ETag | None = None) -> types.Share:
        """Read a share."""
        return await self._call(
            Call("GET", f"{self._space_path}/users/{segment(user)}/shares/{segment(id)}", etag=etag)
        )

    async def patch_share(self, user: str, id: str, body: types.MergePatch, *, etag: ETag | None = None) -> types.Share:
        """Replace a share that exists.

        A share is always replaced whole, so send every field that it should keep.
        """
        return await self._call(
            Call("PATCH", f"{self._space_path}/users/{segment(user)}/shares/{segment(id)}", body=body, etag=etag)
        )

    async def put_share(self, user: str, id: str, body: types.ShareFields, *, etag: ETag | None = None) -> types.Share:
        """Let some people see where a user is."""
        return await self._call(
            Call("PUT", f"{self._space_path}/users/{segment(user)}/shares/{segment(id)}", body=body, etag=etag)
        )

    async def list_states(
        self, user: str, *, limit: int | None = None, cursor: str | None = None
    ) -> types.HeldStatePage:
        """List the states that hold now for a user's subscriptions, by subscription and then by the user who is
        watched.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call("GET", f"{self._space_path}/users/{segment(user)}/states", query={"limit": limit, "cursor": cursor})
        )

    def iter_states(
        self, user: str, *, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.HeldState]:
        """Every item of `list_states`, fetched in pages of `limit`."""
        return self._items(
            Call("GET", f"{self._space_path}/users/{segment(user)}/states", query={"limit": limit, "cursor": cursor})
        )

    async def list_stops(
        self,
        user: str,
        *,
        from_: datetime | str | None = None,
        to: datetime | str | None = None,
        radius_m: float | None = None,
        min_duration_s: float | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> types.TrackStopPage:
        """List where a user stood still, oldest first.

        `from_`: A time, or a date in the space's time zone. By default, the start of the history.

        `to`: A time, or a date that is included whole. By default, now.

        `radius_m`: A stop's fixes lie within this distance of its first. By default, 100.

        `min_duration_s`: A stop lasts at least this long, from its first fix to its last. By default, 300.

        `limit`: The most items to return: 1 to 1000. By default, 100. Only for JSON.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/users/{segment(user)}/stops",
                query={
                    "from": from_,
                    "to": to,
                    "radius_m": radius_m,
                    "min_duration_s": min_duration_s,
                    "limit": limit,
                    "cursor": cursor,
                },
            )
        )

    def iter_stops(
        self,
        user: str,
        *,
        from_: datetime | str | None = None,
        to: datetime | str | None = None,
        radius_m: float | None = None,
        min_duration_s: float | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> AsyncIterator[types.TrackStop]:
        """Every item of `list_stops`, fetched in pages of `limit`."""
        return self._items(
            Call(
                "GET",
                f"{self._space_path}/users/{segment(user)}/stops",
                query={
                    "from": from_,
                    "to": to,
                    "radius_m": radius_m,
                    "min_duration_s": min_duration_s,
                    "limit": limit,
                    "cursor": cursor,
                },
            )
        )

    async def download_stops(
        self,
        user: str,
        *,
        format: str,
        from_: datetime | str | None = None,
        to: datetime | str | None = None,
        radius_m: float | None = None,
        min_duration_s: float | None = None,
    ) -> bytes:
        """Download all the items of `list_stops` as one file.

        `format`: `csv` for the whole range as a file.

        `from_`: A time, or a date in the space's time zone. By default, the start of the history.

        `to`: A time, or a date that is included whole. By default, now.

        `radius_m`: A stop's fixes lie within this distance of its first. By default, 100.

        `min_duration_s`: A stop lasts at least this long, from its first fix to its last. By default, 300.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/users/{segment(user)}/stops",
                query={
                    "format": format,
                    "from": from_,
                    "to": to,
                    "radius_m": radius_m,
                    "min_duration_s": min_duration_s,
                },
                gives_bytes=True,
            )
        )

    async def list_subscriptions(
        self, user: str, *, limit: int | None = None, cursor: str | None = None
    ) -> types.SubscriptionPage:
        """List a user's subscriptions, by id.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/users/{segment(user)}/subscriptions",
                query={"limit": limit, "cursor": cursor},
            )
        )

    def iter_subscriptions(
        self, user: str, *, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.Subscription]:
        """Every item of `list_subscriptions`, fetched in pages of `limit`."""
        return self._items(
            Call(
                "GET",
                f"{self._space_path}/users/{segment(user)}/subscriptions",
                query={"limit": limit, "cursor": cursor},
            )
        )

    async def delete_subscription(self, user: str, id: str, *, etag: ETag | None = None) -> None:
        """Delete a subscription."""
        await self._call(
            Call("DELETE", f"{self._space_path}/users/{segment(user)}/subscriptions/{segment(id)}", etag=etag)
        )

    async def get_subscription(self, user: str, id: str, *, etag: ETag | None = None) -> types.Subscription:
        """Read a subscription."""
        return await self._call(
            Call("GET", f"{self._space_path}/users/{segment(user)}/subscriptions/{segment(id)}", etag=etag)
        )

    async def patch_subscription(
        self, user: str, id: str, body: types.MergePatch, *, etag: ETag | None = None
    ) -> types.Subscription:
        """Change some of a subscription's fields."""
        return await self._call(
            Call("PATCH", f"{self._space_path}/users/{segment(user)}/subscriptions/{segment(id)}", body=body, etag=etag)
        )

    async def put_subscription(
        self, user: str, id: str, body: types.SubscriptionFields, *, etag: ETag | None = None
    ) -> types.Subscription:
        """Create or replace a subscription.

        Publications that already match are delivered at once. A replacement notifies only about new matches.
        """
        return await self._call(
            Call("PUT", f"{self._space_path}/users/{segment(user)}/subscriptions/{segment(id)}", body=body, etag=etag)
        )

    async def list_tokens(self, user: str, *, limit: int | None = None, cursor: str | None = None) -> types.TokenPage:
        """List a user's tokens, by id.

        `limit`: The most items to return: 1 to 1000. By default, 100.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call("GET", f"{self._space_path}/users/{segment(user)}/tokens", query={"limit": limit, "cursor": cursor})
        )

    def iter_tokens(
        self, user: str, *, limit: int | None = None, cursor: str | None = None
    ) -> AsyncIterator[types.Token]:
        """Every item of `list_tokens`, fetched in pages of `limit`."""
        return self._items(
            Call("GET", f"{self._space_path}/users/{segment(user)}/tokens", query={"limit": limit, "cursor": cursor})
        )

    async def make_token(
        self, user: str, body: types.TokenFields | None = None, *, idempotency_key: str | None = None
    ) -> types.NewToken:
        """Create a token.

        A token that expires can create only tokens that expire no later than it does.
        """
        return await self._call(
            Call(
                "POST",
                f"{self._space_path}/users/{segment(user)}/tokens",
                body={} if body is None else body,
                key=idempotency_key or new_key(),
            )
        )

    async def revoke_token(self, user: str, id: str) -> None:
        """Revoke a token, and close its streams."""
        await self._call(Call("DELETE", f"{self._space_path}/users/{segment(user)}/tokens/{segment(id)}"))

    async def get_track(
        self,
        user: str,
        *,
        from_: datetime | str | None = None,
        to: datetime | str | None = None,
        device: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> types.TimedFixPage:
        """List a user's past fixes, oldest first.

        `from_`: A time, or a date in the space's time zone. By default, the start of the history.

        `to`: A time, or a date that is included whole. By default, now.

        `device`: Only this device's fixes. By default, those of whichever device was highest at each moment.

        `limit`: The most items to return: 1 to 1000. By default, 100. Only for JSON.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/users/{segment(user)}/track",
                query={"from": from_, "to": to, "device": device, "limit": limit, "cursor": cursor},
            )
        )

    def iter_track(
        self,
        user: str,
        *,
        from_: datetime | str | None = None,
        to: datetime | str | None = None,
        device: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> AsyncIterator[types.TimedFix]:
        """Every item of `get_track`, fetched in pages of `limit`."""
        return self._items(
            Call(
                "GET",
                f"{self._space_path}/users/{segment(user)}/track",
                query={"from": from_, "to": to, "device": device, "limit": limit, "cursor": cursor},
            )
        )

    async def download_track(
        self,
        user: str,
        *,
        format: str,
        from_: datetime | str | None = None,
        to: datetime | str | None = None,
        device: str | None = None,
    ) -> bytes:
        """Download all the items of `get_track` as one file.

        `format`: `gpx`, `geojson` or `csv` for the whole range as a file.

        `from_`: A time, or a date in the space's time zone. By default, the start of the history.

        `to`: A time, or a date that is included whole. By default, now.

        `device`: Only this device's fixes. By default, those of whichever device was highest at each moment.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/users/{segment(user)}/track",
                query={"format": format, "from": from_, "to": to, "device": device},
                gives_bytes=True,
            )
        )

    async def list_trips(
        self,
        user: str,
        *,
        from_: datetime | str | None = None,
        to: datetime | str | None = None,
        radius_m: float | None = None,
        min_duration_s: float | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> types.TripPage:
        """List a user's trips between stops, oldest first.

        `from_`: A time, or a date in the space's time zone. By default, the start of the history.

        `to`: A time, or a date that is included whole. By default, now.

        `radius_m`: A stop's fixes lie within this distance of its first. By default, 100.

        `min_duration_s`: A stop lasts at least this long, from its first fix to its last. By default, 300.

        `limit`: The most items to return: 1 to 1000. By default, 100. Only for JSON.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/users/{segment(user)}/trips",
                query={
                    "from": from_,
                    "to": to,
                    "radius_m": radius_m,
                    "min_duration_s": min_duration_s,
                    "limit": limit,
                    "cursor": cursor,
                },
            )
        )

    def iter_trips(
        self,
        user: str,
        *,
        from_: datetime | str | None = None,
        to: datetime | str | None = None,
        radius_m: float | None = None,
        min_duration_s: float | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> AsyncIterator[types.Trip]:
        """Every item of `list_trips`, fetched in pages of `limit`."""
        return self._items(
            Call(
                "GET",
                f"{self._space_path}/users/{segment(user)}/trips",
                query={
                    "from": from_,
                    "to": to,
                    "radius_m": radius_m,
                    "min_duration_s": min_duration_s,
                    "limit": limit,
                    "cursor": cursor,
                },
            )
        )

    async def download_trips(
        self,
        user: str,
        *,
        format: str,
        from_: datetime | str | None = None,
        to: datetime | str | None = None,
        radius_m: float | None = None,
        min_duration_s: float | None = None,
    ) -> bytes:
        """Download all the items of `list_trips` as one file.

        `format`: `csv` for the whole range as a file.

        `from_`: A time, or a date in the space's time zone. By default, the start of the history.

        `to`: A time, or a date that is included whole. By default, now.

        `radius_m`: A stop's fixes lie within this distance of its first. By default, 100.

        `min_duration_s`: A stop lasts at least this long, from its first fix to its last. By default, 300.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/users/{segment(user)}/trips",
                query={
                    "format": format,
                    "from": from_,
                    "to": to,
                    "radius_m": radius_m,
                    "min_duration_s": min_duration_s,
                },
                gives_bytes=True,
            )
        )

    async def list_visits(
        self,
        *,
        from_: datetime | str | None = None,
        to: datetime | str | None = None,
        user: str | None = None,
        group: str | None = None,
        place: str | None = None,
        kind: str | None = None,
        min_duration_s: float | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> types.VisitPage:
        """List visits to places as a timesheet, by user and then oldest first.

        It has every user whose history the caller may read. Each visit is cut to the range.

        `from_`: A time, or a date in the space's time zone. By default, the start of the history.

        `to`: A time, or a date that is included whole. By default, now.

        `user`: Only this user's visits.

        `group`: Only those of the members of this group.

        `place`: Only those to this place.

        `kind`: Only those to places of this kind.

        `min_duration_s`: Leaves out visits that ended sooner than this, such as a van's that drove past.

        `limit`: The most items to return: 1 to 1000. By default, 100. Only for JSON.

        `cursor`: The `cursor` of the previous page.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/visits",
                query={
                    "from": from_,
                    "to": to,
                    "user": user,
                    "group": group,
                    "place": place,
                    "kind": kind,
                    "min_duration_s": min_duration_s,
                    "limit": limit,
                    "cursor": cursor,
                },
            )
        )

    def iter_visits(
        self,
        *,
        from_: datetime | str | None = None,
        to: datetime | str | None = None,
        user: str | None = None,
        group: str | None = None,
        place: str | None = None,
        kind: str | None = None,
        min_duration_s: float | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> AsyncIterator[types.Visit]:
        """Every item of `list_visits`, fetched in pages of `limit`."""
        return self._items(
            Call(
                "GET",
                f"{self._space_path}/visits",
                query={
                    "from": from_,
                    "to": to,
                    "user": user,
                    "group": group,
                    "place": place,
                    "kind": kind,
                    "min_duration_s": min_duration_s,
                    "limit": limit,
                    "cursor": cursor,
                },
            )
        )

    async def download_visits(
        self,
        *,
        format: str,
        from_: datetime | str | None = None,
        to: datetime | str | None = None,
        user: str | None = None,
        group: str | None = None,
        place: str | None = None,
        kind: str | None = None,
        min_duration_s: float | None = None,
    ) -> bytes:
        """Download all the items of `list_visits` as one file.

        `format`: `csv` for the whole range as a file.

        `from_`: A time, or a date in the space's time zone. By default, the start of the history.

        `to`: A time, or a date that is included whole. By default, now.

        `user`: Only this user's visits.

        `group`: Only those of the members of this group.

        `place`: Only those to this place.

        `kind`: Only those to places of this kind.

        `min_duration_s`: Leaves out visits that ended sooner than this, such as a van's that drove past.
        """
        return await self._call(
            Call(
                "GET",
                f"{self._space_path}/visits",
                query={
                    "format": format,
                    "from": from_,
                    "to": to,
                    "user": user,
                    "group": group,
                    "place": place,
                    "kind": kind,
                    "min_duration_s": min_duration_s,
                },
                gives_bytes=True,
            )
        )
