// Made from sdk/openapi.json by `npm run generate`. Do not edit.

import type { Bytes, CallOptions } from "../call.js";
import { type Listing, listing, type Page } from "../paging.js";
import type { Transport } from "../transport.js";
import type * as wire from "./types.js";

export class Operations {
  constructor(protected readonly transport: Transport) {}

  /** Whether the process is alive */
  healthz(options?: CallOptions): Promise<Response> {
    return this.transport.response({ method: "GET", path: ["healthz"], isGlobal: true }, options);
  }

  /** Prometheus metrics */
  metrics(options?: CallOptions): Promise<Response> {
    return this.transport.response({ method: "GET", path: ["metrics"], isGlobal: true }, options);
  }

  /** Whether the server takes calls */
  readyz(options?: CallOptions): Promise<Response> {
    return this.transport.response({ method: "GET", path: ["readyz"], isGlobal: true }, options);
  }

  /** Take a backup of every space */
  getBackup(options?: CallOptions): Promise<Response> {
    return this.transport.response({ method: "GET", path: ["v1", "backup"], isGlobal: true }, options);
  }

  /** List the nodes and the spaces, with their load and lag */
  getCluster(options?: CallOptions): Promise<wire.ClusterStatus> {
    return this.transport.json({ method: "GET", path: ["v1", "cluster"], isGlobal: true }, options);
  }

  /** Let a drained node own spaces again */
  undrainNode(node: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({
      method: "DELETE",
      path: ["v1", "cluster", "nodes", node, "drain"],
      isGlobal: true,
    }, options);
  }

  /** Drain a node: move its spaces to other nodes, and give it no more */
  drainNode(node: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({
      method: "POST",
      path: ["v1", "cluster", "nodes", node, "drain"],
      isGlobal: true,
      body: {},
    }, options);
  }

  /** Balance the load across the nodes now */
  rebalance(body: wire.RebalanceFields = {}, options?: CallOptions): Promise<wire.Moves> {
    return this.transport.json({ method: "POST", path: ["v1", "cluster", "rebalance"], isGlobal: true, body }, options);
  }

  /** List the keys that the data is encrypted with */
  getKeys(options?: CallOptions): Promise<wire.Keys> {
    return this.transport.json({ method: "GET", path: ["v1", "keys"], isGlobal: true }, options);
  }

  /** Reload the key file, and start to encrypt all data with its first key */
  rotateKeys(options?: CallOptions): Promise<wire.Keys> {
    return this.transport.json({ method: "POST", path: ["v1", "keys", "rotate"], isGlobal: true, body: {} }, options);
  }

  /** List the spaces */
  listSpaces(query: wire.ListSpacesQuery = {}, options?: CallOptions): Listing<wire.Space> {
    return listing(this.transport, { method: "GET", path: ["v1", "spaces"], isGlobal: true, query }, options);
  }

  /** Delete a space, with all that is in it */
  deleteSpace(options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: [] }, options);
  }

  /** Read a space's settings */
  getSpace(options?: CallOptions): Promise<wire.Space> {
    return this.transport.json({ method: "GET", path: [] }, options);
  }

  /** Change some of a space's settings */
  patchSpace(body: wire.MergePatch, options?: CallOptions): Promise<wire.Space> {
    return this.transport.json({ method: "PATCH", path: [], body }, options);
  }

  /** Create a space, or replace its settings */
  putSpace(body: wire.SpaceFields, options?: CallOptions): Promise<wire.Space> {
    return this.transport.json({ method: "PUT", path: [], body }, options);
  }

  /** Read the counts and latencies of the last half hour */
  getActivity(options?: CallOptions): Promise<wire.Activity> {
    return this.transport.json({ method: "GET", path: ["activity"] }, options);
  }

  /** Read how the visitor's app looks */
  getApp(options?: CallOptions): Promise<wire.AppSettings> {
    return this.transport.json({ method: "GET", path: ["app"] }, options);
  }

  /** Change some of the app's settings */
  patchApp(body: wire.MergePatch, options?: CallOptions): Promise<wire.AppSettings> {
    return this.transport.json({ method: "PATCH", path: ["app"], body }, options);
  }

  /** Set how the visitor's app looks */
  putApp(body: wire.AppSettings, options?: CallOptions): Promise<wire.AppSettings> {
    return this.transport.json({ method: "PUT", path: ["app"], body }, options);
  }

  /** Read the app's logo */
  getAppLogo(options?: CallOptions): Promise<Response> {
    return this.transport.response({ method: "GET", path: ["app", "logo"] }, options);
  }

  /** Read the web manifest, by which a phone installs the app under its own name */
  getAppManifest(options?: CallOptions): Promise<wire.GetAppManifestResult> {
    return this.transport.json({ method: "GET", path: ["app", "manifest"] }, options);
  }

  /** Upload a file to attach to a publication */
  postAttachment(bytes: Bytes, options?: CallOptions): Promise<wire.Attachment> {
    return this.transport.json({ method: "POST", path: ["attachments"], bytes, takesKey: true }, options);
  }

  /** Delete a file, even if publications list it */
  deleteAttachment(id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["attachments", id] }, options);
  }

  /** Read a file */
  getAttachment(id: string, query: wire.GetAttachmentQuery = {}, options?: CallOptions): Promise<Response> {
    return this.transport.response({ method: "GET", path: ["attachments", id], query }, options);
  }

  /** List what the administrator and services did to users, roles and tokens, oldest first */
  listAudit(query: wire.ListAuditQuery = {}, options?: CallOptions): Listing<wire.AuditEntry> {
    return listing(this.transport, { method: "GET", path: ["audit"], query }, options);
  }

  /** List the bans, by id */
  listBans(query: wire.ListBansQuery = {}, options?: CallOptions): Listing<wire.Ban> {
    return listing(this.transport, { method: "GET", path: ["bans"], query }, options);
  }

  /** Ban a member */
  banUser(body: wire.BanFields = {}, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "POST", path: ["bans"], body, takesKey: true }, options);
  }

  /** Lift a ban */
  liftBan(id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["bans", id] }, options);
  }

  /** Save and delete many records */
  runBatch(body: wire.RecordBatch, options?: CallOptions): Promise<wire.RecordResults> {
    return this.transport.json({ method: "POST", path: ["batch"], body, isRepeatable: true }, options);
  }

  /** Apply a CAP 1.1 or 1.2 message */
  importCap(bytes: Bytes, options?: CallOptions): Promise<wire.CapOutcome> {
    return this.transport.json({ method: "POST", path: ["cap"], bytes }, options);
  }

  /** Read the Atom index of the space's own public alerts */
  getCapFeed(options?: CallOptions): Promise<Response> {
    return this.transport.response({ method: "GET", path: ["cap", "feed"] }, options);
  }

  /** Read the present revision of one of the space's own public alerts, as CAP 1.2 */
  getCapMessage(id: string, revision: string, options?: CallOptions): Promise<Response> {
    return this.transport.response({ method: "GET", path: ["cap", "messages", id, revision] }, options);
  }

  /** List the types of channel that can be created */
  listChannelTypes(options?: CallOptions): Promise<wire.ChannelTypes> {
    return this.transport.json({ method: "GET", path: ["channels"] }, options);
  }

  /** List the entities, by attribute and then by value */
  listEntities(query: wire.ListEntitiesQuery = {}, options?: CallOptions): Listing<wire.Entity> {
    return listing(this.transport, { method: "GET", path: ["entities"], query }, options);
  }

  /** List one attribute's entities, by value */
  listEntitiesOf(attribute: string, query: wire.ListEntitiesOfQuery = {}, options?: CallOptions): Listing<wire.Entity> {
    return listing(this.transport, { method: "GET", path: ["entities", attribute], query }, options);
  }

  /** Delete an entity */
  deleteEntity(attribute: string, value: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["entities", attribute, value] }, options);
  }

  /** Read an entity */
  getEntity(attribute: string, value: string, options?: CallOptions): Promise<wire.Entity> {
    return this.transport.json({ method: "GET", path: ["entities", attribute, value] }, options);
  }

  /** Change some of an entity's attributes */
  patchEntity(attribute: string, value: string, body: wire.MergePatch, options?: CallOptions): Promise<wire.Entity> {
    return this.transport.json({ method: "PATCH", path: ["entities", attribute, value], body }, options);
  }

  /** Create or replace an entity */
  putEntity(attribute: string, value: string, body: wire.EntityFields, options?: CallOptions): Promise<wire.Entity> {
    return this.transport.json({ method: "PUT", path: ["entities", attribute, value], body }, options);
  }

  /** Estimate how many people an alert in an area or in some places would concern */
  estimateReach(body: wire.ReachQuestion = {}, options?: CallOptions): Promise<wire.Reach> {
    return this.transport.json({ method: "POST", path: ["estimate"], body }, options);
  }

  /** Explain why a user did or did not receive a publication */
  explain(body: wire.Question, options?: CallOptions): Promise<wire.Explanation> {
    return this.transport.json({ method: "POST", path: ["explain"], body, isRepeatable: true }, options);
  }

  /** Export a space as JSON Lines */
  exportSpace(options?: CallOptions): Promise<Response> {
    return this.transport.response({ method: "GET", path: ["export"] }, options);
  }

  /** List the channels that are failing or hold sends that were given up, by user and id */
  listTroubled(query: wire.ListTroubledQuery = {}, options?: CallOptions): Listing<wire.Troubled> {
    return listing(this.transport, { method: "GET", path: ["failures"], query }, options);
  }

  /** List the open flags, oldest first */
  listFlags(query: wire.ListFlagsQuery = {}, options?: CallOptions): Listing<wire.Flag> {
    return listing(this.transport, { method: "GET", path: ["flags"], query }, options);
  }

  /** Close a flag, and keep what it reports */
  dismissFlag(id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["flags", id] }, options);
  }

  /** List the groups that the caller has created or joined, by id */
  listGroups(query: wire.ListGroupsQuery = {}, options?: CallOptions): Listing<wire.Group> {
    return listing(this.transport, { method: "GET", path: ["groups"], query }, options);
  }

  /** Create a group, with the caller as its first member */
  makeGroup(body: wire.GroupFields = {}, options?: CallOptions): Promise<wire.Group> {
    return this.transport.json({ method: "POST", path: ["groups"], body, takesKey: true }, options);
  }

  /** Join a group by an invitation's code */
  joinGroup(body: wire.Joining, options?: CallOptions): Promise<wire.Group> {
    return this.transport.json({ method: "POST", path: ["groups", "join"], body, takesKey: true }, options);
  }

  /** Delete a group */
  deleteGroup(group: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["groups", group] }, options);
  }

  /** Read a group that the caller is in */
  getGroup(group: string, options?: CallOptions): Promise<wire.Group> {
    return this.transport.json({ method: "GET", path: ["groups", group] }, options);
  }

  /** Change a group's name */
  patchGroup(group: string, body: wire.MergePatch, options?: CallOptions): Promise<wire.Group> {
    return this.transport.json({ method: "PATCH", path: ["groups", group], body }, options);
  }

  /** Rename a group */
  renameGroup(group: string, body: wire.GroupFields, options?: CallOptions): Promise<wire.Group> {
    return this.transport.json({ method: "PUT", path: ["groups", group], body }, options);
  }

  /** Create an invitation, whose code lets people join until it expires */
  invite(group: string, body: wire.InvitationFields = {}, options?: CallOptions): Promise<wire.NewInvitation> {
    return this.transport.json({
      method: "POST",
      path: ["groups", group, "invitations"],
      body,
      takesKey: true,
    }, options);
  }

  /** Revoke an invitation */
  disinvite(group: string, id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["groups", group, "invitations", id] }, options);
  }

  /** Leave a group, or as its maker, remove a member */
  removeMember(group: string, user: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["groups", group, "members", user] }, options);
  }

  /** Sign up as a guest, in a space that has `guests` on */
  admitGuest(body: wire.GuestFields = {}, options?: CallOptions): Promise<wire.NewGuest> {
    return this.transport.json({ method: "POST", path: ["guests"], body }, options);
  }

  /** Plan how a work lists the files that an import uploaded */
  planAttachments(body: wire.UploadedMedia, options?: CallOptions): Promise<wire.AttachmentsPlan> {
    return this.transport.json({ method: "POST", path: ["imports", "attachments"], body, isRepeatable: true }, options);
  }

  /** Plan the import of a museum's export */
  planCollection(bytes: Bytes, query: wire.PlanCollectionQuery = {}, options?: CallOptions): Promise<wire.ImportPlan> {
    return this.transport.json({
      method: "POST",
      path: ["imports", "collection"],
      query,
      bytes,
      isRepeatable: true,
    }, options);
  }

  /** Match a folder's files to the works of a museum's export */
  planMedia(body: wire.MediaFolder, query: wire.PlanMediaQuery = {}, options?: CallOptions): Promise<wire.MediaPlan> {
    return this.transport.json({
      method: "POST",
      path: ["imports", "media"],
      query,
      body,
      isRepeatable: true,
    }, options);
  }

  /** Plan the import of places */
  planPlaces(bytes: Bytes, query: wire.PlanPlacesQuery = {}, options?: CallOptions): Promise<wire.ImportPlan> {
    return this.transport.json({
      method: "POST",
      path: ["imports", "places"],
      query,
      bytes,
      isRepeatable: true,
    }, options);
  }

  /** Plan the import of users */
  planUsers(bytes: Bytes, query: wire.PlanUsersQuery = {}, options?: CallOptions): Promise<wire.ImportPlan> {
    return this.transport.json({
      method: "POST",
      path: ["imports", "users"],
      query,
      bytes,
      isRepeatable: true,
    }, options);
  }

  /** Stop accepting JWTs */
  deleteJwt(options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["jwt"] }, options);
  }

  /** Read the space's settings for JWTs */
  getJwt(options?: CallOptions): Promise<wire.JwtFields> {
    return this.transport.json({ method: "GET", path: ["jwt"] }, options);
  }

  /** Change some of the settings for JWTs */
  patchJwt(body: wire.MergePatch, options?: CallOptions): Promise<wire.JwtFields> {
    return this.transport.json({ method: "PATCH", path: ["jwt"], body }, options);
  }

  /** Accept an app's JWTs as tokens */
  putJwt(body: wire.JwtFields, options?: CallOptions): Promise<wire.JwtFields> {
    return this.transport.json({ method: "PUT", path: ["jwt"], body }, options);
  }

  /** Read what a link shows */
  viewLink(options?: CallOptions): Promise<wire.LinkView> {
    return this.transport.json({ method: "GET", path: ["link"] }, options);
  }

  /** List the locations of all users whom the caller may see, by id or by distance, or stream them */
  listLocations(query: wire.ListLocationsQuery = {}, options?: CallOptions): Listing<wire.UserLocation> {
    return listing(this.transport, { method: "GET", path: ["locations"], query }, options);
  }

  /** Report for many users at once */
  reportLocations(body: wire.ReportBatch, options?: CallOptions): Promise<wire.BatchResults> {
    return this.transport.json({ method: "POST", path: ["locations"], body, takesKey: true }, options);
  }

  /** List the places that the caller may see, by id or nearest first */
  listPlaces(query: wire.ListPlacesQuery = {}, options?: CallOptions): Listing<wire.Place> {
    return listing(this.transport, { method: "GET", path: ["places"], query }, options);
  }

  /** Create a place, with an id that the server picks */
  postPlace(body: wire.PlaceFields = {}, options?: CallOptions): Promise<wire.Place> {
    return this.transport.json({ method: "POST", path: ["places"], body, takesKey: true }, options);
  }

  /** Delete a place */
  deletePlace(id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["places", id] }, options);
  }

  /** Read a place */
  getPlace(id: string, options?: CallOptions): Promise<wire.Place> {
    return this.transport.json({ method: "GET", path: ["places", id] }, options);
  }

  /** Change some of a place's fields */
  patchPlace(id: string, body: wire.MergePatch, options?: CallOptions): Promise<wire.Place> {
    return this.transport.json({ method: "PATCH", path: ["places", id], body }, options);
  }

  /** Create or replace a place */
  putPlace(id: string, body: wire.PlaceFields, options?: CallOptions): Promise<wire.Place> {
    return this.transport.json({ method: "PUT", path: ["places", id], body }, options);
  }

  /** List the users in a place whom the caller may see */
  listOccupants(id: string, options?: CallOptions): Promise<wire.Occupants> {
    return this.transport.json({ method: "GET", path: ["places", id, "occupants"] }, options);
  }

  /** List the publications that the caller may read, by id */
  listPublications(query: wire.ListPublicationsQuery = {}, options?: CallOptions): Listing<wire.Publication> {
    return listing(this.transport, { method: "GET", path: ["publications"], query }, options);
  }

  /** Publish, under an id that the server picks */
  postPublication(body: wire.PublicationFields, options?: CallOptions): Promise<wire.Publication> {
    return this.transport.json({ method: "POST", path: ["publications"], body, takesKey: true }, options);
  }

  /** Delete a publication, with its comments */
  deletePublication(id: string, query: wire.DeletePublicationQuery = {}, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["publications", id], query }, options);
  }

  /** Read a publication */
  getPublication(id: string, options?: CallOptions): Promise<wire.Publication> {
    return this.transport.json({ method: "GET", path: ["publications", id] }, options);
  }

  /** Change some of a publication's fields */
  patchPublication(
    id: string,
    body: wire.MergePatch,
    query: wire.PatchPublicationQuery = {},
    options?: CallOptions,
  ): Promise<wire.Publication> {
    return this.transport.json({ method: "PATCH", path: ["publications", id], query, body }, options);
  }

  /** Create or replace a publication */
  putPublication(
    id: string,
    body: wire.PublicationFields,
    query: wire.PutPublicationQuery = {},
    options?: CallOptions,
  ): Promise<wire.Publication> {
    return this.transport.json({ method: "PUT", path: ["publications", id], query, body }, options);
  }

  /** Approve a publication that is held */
  approvePublication(id: string, options?: CallOptions): Promise<wire.Publication> {
    return this.transport.json({ method: "PUT", path: ["publications", id, "approval"] }, options);
  }

  /** Cancel a publication, and send the all-clear to those who got it */
  cancelPublication(id: string, body: wire.AllClearFields = {}, options?: CallOptions): Promise<wire.Publication> {
    return this.transport.json({ method: "POST", path: ["publications", id, "cancel"], body, takesKey: true }, options);
  }

  /** List a publication's comments, oldest first */
  listComments(id: string, query: wire.ListCommentsQuery = {}, options?: CallOptions): Listing<wire.Comment> {
    return listing(this.transport, { method: "GET", path: ["publications", id, "comments"], query }, options);
  }

  /** Comment on a publication */
  postComment(id: string, body: wire.CommentFields, options?: CallOptions): Promise<wire.Comment> {
    return this.transport.json({
      method: "POST",
      path: ["publications", id, "comments"],
      body,
      takesKey: true,
    }, options);
  }

  /** Delete a comment */
  deleteComment(id: string, comment: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["publications", id, "comments", comment] }, options);
  }

  /** Report a comment to staff */
  flagComment(id: string, comment: string, body: wire.FlagFields = {}, options?: CallOptions): Promise<void> {
    return this.transport.nothing({
      method: "POST",
      path: ["publications", id, "comments", comment, "flags"],
      body,
      takesKey: true,
    }, options);
  }

  /** List who got each revision of a publication, and how each channel fared */
  listDeliveries(id: string, query: wire.ListDeliveriesQuery = {}, options?: CallOptions): Listing<wire.Delivery> {
    return listing(this.transport, { method: "GET", path: ["publications", id, "deliveries"], query }, options);
  }

  /** Read all of a publication's deliveries as CSV */
  exportDeliveries(id: string, options?: CallOptions): Promise<Response> {
    return this.transport.response({ method: "GET", path: ["publications", id, "deliveries.csv"] }, options);
  }

  /** Remove a rating */
  deleteFeedback(id: string, query: wire.DeleteFeedbackQuery = {}, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["publications", id, "feedback"], query }, options);
  }

  /** Like or dislike a publication */
  postFeedback(id: string, body: wire.Feedback, options?: CallOptions): Promise<void> {
    return this.transport.nothing({
      method: "POST",
      path: ["publications", id, "feedback"],
      body,
      takesKey: true,
    }, options);
  }

  /** Report a publication to staff */
  flagPublication(id: string, body: wire.FlagFields = {}, options?: CallOptions): Promise<void> {
    return this.transport.nothing({
      method: "POST",
      path: ["publications", id, "flags"],
      body,
      takesKey: true,
    }, options);
  }

  /** List the live publications that are most similar to this one */
  getRelated(id: string, query: wire.GetRelatedQuery = {}, options?: CallOptions): Promise<wire.Recommendations> {
    return this.transport.json({ method: "GET", path: ["publications", id, "related"], query }, options);
  }

  /** Count the users who received a publication, and those who have read it */
  getDeliveryReport(id: string, options?: CallOptions): Promise<wire.DeliveryReport> {
    return this.transport.json({ method: "GET", path: ["publications", id, "report"] }, options);
  }

  /** Search or summarize the live publications that the caller may receive */
  query(body: wire.QueryFields = {}, options?: CallOptions): Promise<wire.Found> {
    return this.transport.json({ method: "POST", path: ["query"], body, isRepeatable: true }, options);
  }

  /** Read the server's settings that the pages need */
  getSite(options?: CallOptions): Promise<wire.Site> {
    return this.transport.json({ method: "GET", path: ["site"] }, options);
  }

  /** List the sources with their health, by id */
  listSources(query: wire.ListSourcesQuery = {}, options?: CallOptions): Listing<wire.PolledSource> {
    return listing(this.transport, { method: "GET", path: ["sources"], query }, options);
  }

  /** Delete a source */
  deleteSource(id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["sources", id] }, options);
  }

  /** Read a source and its health */
  getSource(id: string, options?: CallOptions): Promise<wire.PolledSource> {
    return this.transport.json({ method: "GET", path: ["sources", id] }, options);
  }

  /** Change some of a source's fields */
  patchSource(id: string, body: wire.MergePatch, options?: CallOptions): Promise<wire.PolledSource> {
    return this.transport.json({ method: "PATCH", path: ["sources", id], body }, options);
  }

  /** Have the server poll a feed, or read positions from its MQTT broker */
  putSource(id: string, body: wire.SourceFields, options?: CallOptions): Promise<wire.PolledSource> {
    return this.transport.json({ method: "PUT", path: ["sources", id], body }, options);
  }

  /** Count the visits to each place, by time and then by place */
  listPlaceStats(query: wire.ListPlaceStatsQuery = {}, options?: CallOptions): Listing<wire.PlaceVisits> {
    return listing(this.transport, { method: "GET", path: ["stats", "places"], query }, options);
  }

  /** List the shared subscriptions, by id */
  listShared(query: wire.ListSharedQuery = {}, options?: CallOptions): Listing<wire.Subscription> {
    return listing(this.transport, { method: "GET", path: ["subscriptions"], query }, options);
  }

  /** Delete a shared subscription */
  deleteShared(id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["subscriptions", id] }, options);
  }

  /** Read a shared subscription */
  getShared(id: string, options?: CallOptions): Promise<wire.Subscription> {
    return this.transport.json({ method: "GET", path: ["subscriptions", id] }, options);
  }

  /** Change some of a shared subscription's fields */
  patchShared(id: string, body: wire.MergePatch, options?: CallOptions): Promise<wire.Subscription> {
    return this.transport.json({ method: "PATCH", path: ["subscriptions", id], body }, options);
  }

  /** Create or replace a shared subscription */
  putShared(id: string, body: wire.SubscriptionFields, options?: CallOptions): Promise<wire.Subscription> {
    return this.transport.json({ method: "PUT", path: ["subscriptions", id], body }, options);
  }

  /** List or search the topics of the live publications that the caller may receive, by name */
  listTopics(query: wire.ListTopicsQuery = {}, options?: CallOptions): Listing<wire.Topic> {
    return listing(this.transport, { method: "GET", path: ["topics"], query }, options);
  }

  /** List the tours, by id */
  listTours(query: wire.ListToursQuery = {}, options?: CallOptions): Listing<wire.Tour> {
    return listing(this.transport, { method: "GET", path: ["tours"], query }, options);
  }

  /** Delete a tour */
  deleteTour(id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["tours", id] }, options);
  }

  /** Read a tour */
  getTour(id: string, options?: CallOptions): Promise<wire.Tour> {
    return this.transport.json({ method: "GET", path: ["tours", id] }, options);
  }

  /** Change some of a tour's fields */
  patchTour(id: string, body: wire.MergePatch, options?: CallOptions): Promise<wire.Tour> {
    return this.transport.json({ method: "PATCH", path: ["tours", id], body }, options);
  }

  /** Create or replace a tour */
  putTour(id: string, body: wire.TourFields, options?: CallOptions): Promise<wire.Tour> {
    return this.transport.json({ method: "PUT", path: ["tours", id], body }, options);
  }

  /** Read a tour's stops with their publications, in the caller's language */
  getTourStops(id: string, options?: CallOptions): Promise<wire.TourStops> {
    return this.transport.json({ method: "GET", path: ["tours", id, "stops"] }, options);
  }

  /** List the users, by id */
  listUsers(query: wire.ListUsersQuery = {}, options?: CallOptions): Listing<wire.User> {
    return listing(this.transport, { method: "GET", path: ["users"], query }, options);
  }

  /** Erase a user and all of the user's data */
  deleteUser(user: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["users", user] }, options);
  }

  /** Read a user */
  getUser(user: string, options?: CallOptions): Promise<wire.User> {
    return this.transport.json({ method: "GET", path: ["users", user] }, options);
  }

  /** Change some of a user's fields */
  patchUser(user: string, body: wire.MergePatch, options?: CallOptions): Promise<wire.User> {
    return this.transport.json({ method: "PATCH", path: ["users", user], body }, options);
  }

  /** Create or replace a user */
  putUser(user: string, body: wire.UserFields, options?: CallOptions): Promise<wire.User> {
    return this.transport.json({ method: "PUT", path: ["users", user], body }, options);
  }

  /** List a user's addresses, by id */
  listAddresses(user: string, query: wire.ListAddressesQuery = {}, options?: CallOptions): Listing<wire.UserAddress> {
    return listing(this.transport, { method: "GET", path: ["users", user, "addresses"], query }, options);
  }

  /** Delete an address */
  deleteAddress(user: string, id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["users", user, "addresses", id] }, options);
  }

  /** Read an address */
  getAddress(user: string, id: string, options?: CallOptions): Promise<wire.UserAddress> {
    return this.transport.json({ method: "GET", path: ["users", user, "addresses", id] }, options);
  }

  /** Change some of an address's fields */
  patchAddress(user: string, id: string, body: wire.MergePatch, options?: CallOptions): Promise<wire.UserAddress> {
    return this.transport.json({ method: "PATCH", path: ["users", user, "addresses", id], body }, options);
  }

  /** Save an address, so that the standing publications that cover it reach its user anywhere */
  putAddress(user: string, id: string, body: wire.AddressFields, options?: CallOptions): Promise<wire.UserAddress> {
    return this.transport.json({ method: "PUT", path: ["users", user, "addresses", id], body }, options);
  }

  /** List the live standing publications that a user has been sent */
  listAlerts(user: string, options?: CallOptions): Promise<wire.AlertsInForce> {
    return this.transport.json({ method: "GET", path: ["users", user, "alerts"] }, options);
  }

  /** List the users whom a user has blocked */
  listBlocks(user: string, options?: CallOptions): Promise<wire.Blocks> {
    return this.transport.json({ method: "GET", path: ["users", user, "blocks"] }, options);
  }

  /** Stop blocking a member */
  unblockUser(user: string, id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["users", user, "blocks", id] }, options);
  }

  /** Block a member */
  blockUser(user: string, id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "PUT", path: ["users", user, "blocks", id] }, options);
  }

  /** List a user's channels with their health, by id */
  listChannels(user: string, query: wire.ListChannelsQuery = {}, options?: CallOptions): Listing<wire.Channel> {
    return listing(this.transport, { method: "GET", path: ["users", user, "channels"], query }, options);
  }

  /** Delete a channel and its unsent messages */
  deleteChannel(user: string, id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["users", user, "channels", id] }, options);
  }

  /** Read a channel with its health */
  getChannel(user: string, id: string, options?: CallOptions): Promise<wire.Channel> {
    return this.transport.json({ method: "GET", path: ["users", user, "channels", id] }, options);
  }

  /** Change some of a channel's fields */
  patchChannel(user: string, id: string, body: wire.MergePatch, options?: CallOptions): Promise<wire.Channel> {
    return this.transport.json({ method: "PATCH", path: ["users", user, "channels", id], body }, options);
  }

  /** Create or replace a channel */
  putChannel(user: string, id: string, body: wire.ChannelFields, options?: CallOptions): Promise<wire.Channel> {
    return this.transport.json({ method: "PUT", path: ["users", user, "channels", id], body }, options);
  }

  /** List the sends that a channel gave up in the last 30 days, oldest first */
  listFailures(
    user: string,
    id: string,
    query: wire.ListFailuresQuery = {},
    options?: CallOptions,
  ): Listing<wire.Failure> {
    return listing(this.transport, {
      method: "GET",
      path: ["users", user, "channels", id, "failures"],
      query,
    }, options);
  }

  /** Resend the messages that a channel gave up */
  resendFailures(user: string, id: string, body: wire.Resend = {}, options?: CallOptions): Promise<void> {
    return this.transport.nothing({
      method: "POST",
      path: ["users", user, "channels", id, "resend"],
      body,
      takesKey: true,
    }, options);
  }

  /** Try a failing channel now, without waiting for `next_try_at` */
  retryChannel(user: string, id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({
      method: "POST",
      path: ["users", user, "channels", id, "retry"],
      body: {},
      takesKey: true,
    }, options);
  }

  /** Send a test message now, and return the result */
  testChannel(user: string, id: string, options?: CallOptions): Promise<wire.TestResult> {
    return this.transport.json({ method: "POST", path: ["users", user, "channels", id, "test"], body: {} }, options);
  }

  /** Verify an email address or a phone number, or ask for a new code */
  verifyChannel(user: string, id: string, body: wire.Verification = {}, options?: CallOptions): Promise<wire.Channel> {
    return this.transport.json({ method: "POST", path: ["users", user, "channels", id, "verify"], body }, options);
  }

  /** Empty a user's context */
  deleteContext(user: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["users", user, "context"] }, options);
  }

  /** Read a user's context */
  getContext(user: string, options?: CallOptions): Promise<wire.Attributes> {
    return this.transport.json({ method: "GET", path: ["users", user, "context"] }, options);
  }

  /** Change some keys of a user's context */
  patchContext(user: string, body: wire.MergePatch, options?: CallOptions): Promise<wire.Attributes> {
    return this.transport.json({ method: "PATCH", path: ["users", user, "context"], body }, options);
  }

  /** Replace a user's context */
  putContext(user: string, body: wire.Attributes, options?: CallOptions): Promise<wire.Attributes> {
    return this.transport.json({ method: "PUT", path: ["users", user, "context"], body }, options);
  }

  /** List a user's devices, by id */
  listDevices(user: string, query: wire.ListDevicesQuery = {}, options?: CallOptions): Listing<wire.Device> {
    return listing(this.transport, { method: "GET", path: ["users", user, "devices"], query }, options);
  }

  /** Delete a device */
  deleteDevice(user: string, id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["users", user, "devices", id] }, options);
  }

  /** Read a device */
  getDevice(user: string, id: string, options?: CallOptions): Promise<wire.Device> {
    return this.transport.json({ method: "GET", path: ["users", user, "devices", id] }, options);
  }

  /** Change some of a device's fields */
  patchDevice(user: string, id: string, body: wire.MergePatch, options?: CallOptions): Promise<wire.Device> {
    return this.transport.json({ method: "PATCH", path: ["users", user, "devices", id], body }, options);
  }

  /** Save a device, to give it a priority or an external id */
  putDevice(user: string, id: string, body: wire.DeviceFields, options?: CallOptions): Promise<wire.Device> {
    return this.transport.json({ method: "PUT", path: ["users", user, "devices", id], body }, options);
  }

  /** Export all of a user's data as JSON Lines */
  exportUser(user: string, options?: CallOptions): Promise<Response> {
    return this.transport.response({ method: "GET", path: ["users", user, "export"] }, options);
  }

  /** List the live publications that match the topics and filters of a user's subscriptions, newest first */
  getFeed(user: string, query: wire.GetFeedQuery = {}, options?: CallOptions): Listing<wire.Item> {
    return listing(this.transport, { method: "GET", path: ["users", user, "feed"], query }, options);
  }

  /** Read a user's notifications, or wait for the next */
  getInbox(user: string, query: wire.GetInboxQuery = {}, options?: CallOptions): Promise<wire.InboxPage> {
    return this.transport.json({ method: "GET", path: ["users", user, "inbox"], query }, options);
  }

  /** Mark an inbox as read up to a `seq`, on all the user's devices */
  markRead(user: string, body: wire.ReadMark, options?: CallOptions): Promise<void> {
    return this.transport.nothing({
      method: "POST",
      path: ["users", user, "inbox", "read"],
      body,
      takesKey: true,
    }, options);
  }

  /** Change or remove a user's language */
  setLanguage(user: string, body: wire.LanguageFields, options?: CallOptions): Promise<wire.User> {
    return this.transport.json({ method: "PUT", path: ["users", user, "language"], body }, options);
  }

  /** List a user's links that have not expired, by id */
  listLinks(user: string, query: wire.ListLinksQuery = {}, options?: CallOptions): Listing<wire.Link> {
    return listing(this.transport, { method: "GET", path: ["users", user, "links"], query }, options);
  }

  /** Make a link that shows where a user is, to someone who has no account */
  makeLink(user: string, body: wire.LinkFields = {}, options?: CallOptions): Promise<wire.NewLink> {
    return this.transport.json({ method: "POST", path: ["users", user, "links"], body, takesKey: true }, options);
  }

  /** Revoke a link */
  revokeLink(user: string, id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["users", user, "links", id] }, options);
  }

  /** Read a user's location */
  getLocation(user: string, query: wire.GetLocationQuery = {}, options?: CallOptions): Promise<wire.Location> {
    return this.transport.json({ method: "GET", path: ["users", user, "location"], query }, options);
  }

  /** Report where a user is */
  reportLocation(user: string, body: wire.ReportFields = {}, options?: CallOptions): Promise<wire.Reported> {
    return this.transport.json({ method: "POST", path: ["users", user, "location"], body, takesKey: true }, options);
  }

  /** List a user's dropped and corrected points */
  getReportProblems(user: string, options?: CallOptions): Promise<wire.ReportProblems> {
    return this.transport.json({ method: "GET", path: ["users", user, "location", "problems"] }, options);
  }

  /** Change or remove a user's name */
  renameGuest(user: string, body: wire.GuestFields, options?: CallOptions): Promise<wire.User> {
    return this.transport.json({ method: "PUT", path: ["users", user, "name"], body }, options);
  }

  /** Reset a user's profile */
  deleteProfile(user: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["users", user, "profile"] }, options);
  }

  /** Read a user's profile: its main terms, and the user's ratings */
  getProfile(user: string, options?: CallOptions): Promise<wire.Profile> {
    return this.transport.json({ method: "GET", path: ["users", user, "profile"] }, options);
  }

  /** List the live publications that are most similar to those that a user liked or received */
  getRecommendations(
    user: string,
    query: wire.GetRecommendationsQuery = {},
    options?: CallOptions,
  ): Promise<wire.Recommendations> {
    return this.transport.json({ method: "GET", path: ["users", user, "recommendations"], query }, options);
  }

  /** List a user's shares, by id */
  listShares(user: string, query: wire.ListSharesQuery = {}, options?: CallOptions): Listing<wire.Share> {
    return listing(this.transport, { method: "GET", path: ["users", user, "shares"], query }, options);
  }

  /** End a share */
  deleteShare(user: string, id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["users", user, "shares", id] }, options);
  }

  /** Read a share */
  getShare(user: string, id: string, options?: CallOptions): Promise<wire.Share> {
    return this.transport.json({ method: "GET", path: ["users", user, "shares", id] }, options);
  }

  /** Replace a share that exists */
  patchShare(user: string, id: string, body: wire.MergePatch, options?: CallOptions): Promise<wire.Share> {
    return this.transport.json({ method: "PATCH", path: ["users", user, "shares", id], body }, options);
  }

  /** Let some people see where a user is */
  putShare(user: string, id: string, body: wire.ShareFields, options?: CallOptions): Promise<wire.Share> {
    return this.transport.json({ method: "PUT", path: ["users", user, "shares", id], body }, options);
  }

  /** List the states that hold now for a user's subscriptions, by subscription and then by the user who is watched */
  listStates(user: string, query: wire.ListStatesQuery = {}, options?: CallOptions): Listing<wire.HeldState> {
    return listing(this.transport, { method: "GET", path: ["users", user, "states"], query }, options);
  }

  /** List where a user stood still, oldest first */
  listStops(user: string, query: wire.ListStopsQuery = {}, options?: CallOptions): Listing<wire.TrackStop> {
    return listing(this.transport, { method: "GET", path: ["users", user, "stops"], query }, options);
  }

  /** Download all the items of `listStops` as one file */
  downloadStops(user: string, query: wire.DownloadStopsQuery, options?: CallOptions): Promise<Response> {
    return this.transport.response({ method: "GET", path: ["users", user, "stops"], query }, options);
  }

  /** List a user's subscriptions, by id */
  listSubscriptions(
    user: string,
    query: wire.ListSubscriptionsQuery = {},
    options?: CallOptions,
  ): Listing<wire.Subscription> {
    return listing(this.transport, { method: "GET", path: ["users", user, "subscriptions"], query }, options);
  }

  /** Delete a subscription */
  deleteSubscription(user: string, id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["users", user, "subscriptions", id] }, options);
  }

  /** Read a subscription */
  getSubscription(user: string, id: string, options?: CallOptions): Promise<wire.Subscription> {
    return this.transport.json({ method: "GET", path: ["users", user, "subscriptions", id] }, options);
  }

  /** Change some of a subscription's fields */
  patchSubscription(
    user: string,
    id: string,
    body: wire.MergePatch,
    options?: CallOptions,
  ): Promise<wire.Subscription> {
    return this.transport.json({ method: "PATCH", path: ["users", user, "subscriptions", id], body }, options);
  }

  /** Create or replace a subscription */
  putSubscription(
    user: string,
    id: string,
    body: wire.SubscriptionFields,
    options?: CallOptions,
  ): Promise<wire.Subscription> {
    return this.transport.json({ method: "PUT", path: ["users", user, "subscriptions", id], body }, options);
  }

  /** List a user's tokens, by id */
  listTokens(user: string, query: wire.ListTokensQuery = {}, options?: CallOptions): Listing<wire.Token> {
    return listing(this.transport, { method: "GET", path: ["users", user, "tokens"], query }, options);
  }

  /** Create a token */
  makeToken(user: string, body: wire.TokenFields = {}, options?: CallOptions): Promise<wire.NewToken> {
    return this.transport.json({ method: "POST", path: ["users", user, "tokens"], body, takesKey: true }, options);
  }

  /** Revoke a token, and close its streams */
  revokeToken(user: string, id: string, options?: CallOptions): Promise<void> {
    return this.transport.nothing({ method: "DELETE", path: ["users", user, "tokens", id] }, options);
  }

  /** List a user's past fixes, oldest first */
  getTrack(user: string, query: wire.GetTrackQuery = {}, options?: CallOptions): Listing<wire.TimedFix> {
    return listing(this.transport, { method: "GET", path: ["users", user, "track"], query }, options);
  }

  /** Download all the items of `getTrack` as one file */
  downloadTrack(user: string, query: wire.DownloadTrackQuery, options?: CallOptions): Promise<Response> {
    return this.transport.response({ method: "GET", path: ["users", user, "track"], query }, options);
  }

  /** List a user's trips between stops, oldest first */
  listTrips(user: string, query: wire.ListTripsQuery = {}, options?: CallOptions): Listing<wire.Trip> {
    return listing(this.transport, { method: "GET", path: ["users", user, "trips"], query }, options);
  }

  /** Download all the items of `listTrips` as one file */
  downloadTrips(user: string, query: wire.DownloadTripsQuery, options?: CallOptions): Promise<Response> {
    return this.transport.response({ method: "GET", path: ["users", user, "trips"], query }, options);
  }

  /** List visits to places as a timesheet, by user and then oldest first */
  listVisits(query: wire.ListVisitsQuery = {}, options?: CallOptions): Listing<wire.Visit> {
    return listing(this.transport, { method: "GET", path: ["visits"], query }, options);
  }

  /** Download all the items of `listVisits` as one file */
  downloadVisits(query: wire.DownloadVisitsQuery, options?: CallOptions): Promise<Response> {
    return this.transport.response({ method: "GET", path: ["visits"], query }, options);
  }
}
