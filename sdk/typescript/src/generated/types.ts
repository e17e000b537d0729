// Made from sdk/openapi.json by `npm run generate`. Do not edit.

export interface components {
    schemas: {
        Activity: {
            /** @description The intervals, oldest first. The last one is still in progress. */
            items: components["schemas"]["Step"][];
            /** Format: int64 */
            step_s: number;
        };
        /** @description Where a user wants to hear of alerts while they are somewhere else. It takes `lat` and `lon`, or a `place`. */
        AddressFields: {
            /** Format: double */
            lat?: number;
            /** Format: double */
            lon?: number;
            /** @description What a message calls the address, such as `Home`. By default, its id. */
            name?: string;
            place?: components["schemas"]["Name"];
        };
        /**
         * @description Where a subscription listens: places by id or by kind, with their descendants, or an area. Give one of `places`,
         *     `kind` and `geometry`.
         */
        Afar: {
            geometry?: components["schemas"]["Geometry"];
            kind?: components["schemas"]["Name"];
            places?: components["schemas"]["Name"][];
            radius_m?: components["schemas"]["Amount"];
        };
        AlertInForce: {
            /** @description The user's address that it covers. */
            address?: components["schemas"]["Name"];
            /** @description Whether it concerns the user now. It is false once they have left its area, and have no address there. */
            applies: boolean;
            /** @description Absent if it has over 2000 vertices. The publication itself has the area. */
            area?: components["schemas"]["Area"];
            item: components["schemas"]["Item"];
            /** @description The place in which it concerns the user. */
            place?: components["schemas"]["Name"];
        };
        AlertsInForce: {
            /** @description The most urgent come first. */
            items: components["schemas"]["AlertInForce"][];
        };
        /** @description The words of an all-clear. With none, recipients are only told what was cancelled. */
        AllClearFields: {
            /** @description The language of `title` and `text`. */
            language?: components["schemas"]["Language"];
            text?: string;
            title?: string;
            /** @description The words in other languages, by language tag. */
            translations?: {
                [key: string]: components["schemas"]["AllClearTranslation"];
            };
        };
        AllClearTranslation: {
            text?: string;
            title?: string;
        };
        /**
         * Format: double
         * @description A number that is zero or more.
         */
        Amount: number;
        /** @description How the visitor's app looks in one space. Anyone may read these settings, without a token. */
        AppSettings: {
            /** @description The main color, such as `#1d5c63`. */
            color?: string;
            /** @description The languages that a visitor can choose. The first is used if the phone asks for none of them. */
            languages?: components["schemas"]["Language"][];
            /** @description The id of an image that the caller uploaded. A square one of 192 pixels or more is also the installed app's icon. */
            logo?: components["schemas"]["Name"];
            /** @description The name in the app's header, tab and icon, and on printed codes. */
            name?: string;
            /** @description The screens that may show. By default, all. A screen that has nothing to offer stays hidden. */
            screens?: components["schemas"]["Screen"][];
            /** @description Texts that add to the app's own or replace them, by language tag and then by key. */
            words?: {
                [key: string]: {
                    [key: string]: string;
                };
            };
        };
        Area: {
            geometry: components["schemas"]["Geometry"];
            radius_m?: components["schemas"]["Amount"];
        };
        /** @description Selects places by id, or all places of one kind, including those created later. Give either `places` or `kind`. */
        At: {
            kind?: components["schemas"]["Name"];
            places?: components["schemas"]["Name"][];
        };
        Attachment: {
            /**
             * Format: int64
             * @description The size of the stored file. An image is stored without its metadata.
             */
            bytes: number;
            /** Format: int32 */
            height?: number;
            id: components["schemas"]["Name"];
            /** @description The media type, detected from the file's contents. */
            media_type: string;
            /**
             * Format: int32
             * @description For an image: the width in pixels, after it was turned upright.
             */
            width?: number;
        };
        AttachmentsPlan: {
            /** @description The merge patch to send to the publication. Absent if every file is refused. */
            patch?: Record<string, unknown>;
            /** @description By slot, why a file is left out: its content is not of the slot's kind. */
            refused: {
                [key: string]: string;
            };
        };
        /** @description Any JSON object. */
        Attributes: {
            [key: string]: unknown;
        };
        /** @description Who may receive a publication. With no `users` and no `groups`, it is everyone for whom `where` is true. */
        Audience: {
            groups?: components["schemas"]["Name"][];
            users?: components["schemas"]["Name"][];
            /** @description A filter, such as `me.clearance >= 3`. */
            where?: string;
        };
        /** @enum {string} */
        AuditAction: "user_created" | "user_changed" | "user_deleted" | "token_made" | "token_revoked" | "jwt_set" | "jwt_removed";
        AuditEntry: {
            action: components["schemas"]["AuditAction"];
            at: components["schemas"]["Moment"];
            /** @description The service that took the action. Absent if the administrator did. */
            by?: components["schemas"]["Name"];
            /** @description The id of that service's token. */
            by_token?: components["schemas"]["Name"];
            /** @description For `user_changed`: the names of the fields that changed. */
            fields?: string[];
            /** @description The user's previous role, if the role changed. */
            old_role?: components["schemas"]["Role"];
            /** @description The user's role after the action. */
            role?: components["schemas"]["Role"];
            /** @description The id of the token that was made or revoked. */
            token?: components["schemas"]["Name"];
            /** @description The user who was affected. Absent once that user is deleted. */
            user?: components["schemas"]["Name"];
            /** @description Replaces `user` once the user is deleted: the first 32 hex digits of the SHA-256 of the user's id. */
            user_hash?: string;
        };
        BadRow: {
            cause: string;
            /** @description Where the row is in the file, such as `line 7`. */
            row: string;
        };
        Ban: {
            at: components["schemas"]["Moment"];
            id: components["schemas"]["Name"];
            /** @description Absent for the author of an anonymous publication. */
            user?: components["schemas"]["Name"];
        };
        /** @description Whom to ban. Give one of the two fields. */
        BanFields: {
            /** @description Ban the author of this publication. An anonymous author stays unnamed. */
            author_of?: components["schemas"]["Name"];
            user?: components["schemas"]["Name"];
        };
        BatchResult: {
            status: components["schemas"]["ReportStatus"];
        } | {
            error: components["schemas"]["Problem"];
        };
        BatchResults: {
            /** @description One result for each report, in the order of the request. */
            results: components["schemas"]["BatchResult"][];
        };
        Blocks: {
            /** @description The ids of the blocked users, sorted. */
            items: components["schemas"]["Name"][];
        };
        Cancellation: {
            at: components["schemas"]["Moment"];
            /** @description The language of `title` and `text`. */
            language?: components["schemas"]["Language"];
            text?: string;
            title?: string;
            /** @description The words in other languages, by language tag. */
            translations?: {
                [key: string]: components["schemas"]["AllClearTranslation"];
            };
        };
        /** @enum {string} */
        CapAction: "created" | "updated" | "cancelled" | "unchanged" | "ignored";
        /** @description Lets anyone read the space's own public alerts as CAP, with no token. */
        CapFeed: {
            /** @description The office's name, for people. */
            name?: string;
            /** @description CAP's `sender`, such as `alerts@county.example`. It can't hold a space, a comma, `<` or `&`. */
            sender: components["schemas"]["Name"];
        };
        /** @description What a CAP message did. */
        CapOutcome: {
            action: components["schemas"]["CapAction"];
            /** @description The first of `publications`. */
            publication?: components["schemas"]["Name"];
            /** @description A message whose infos have different areas makes a publication for each. */
            publications: components["schemas"]["Name"][];
            /** @description What was repaired or assumed, or why the message was ignored. */
            warnings: string[];
        };
        /** @enum {string} */
        Cause: "moved" | "place_changed" | "appeared" | "lost";
        /** @description A channel and its health. Secrets, tokens, push endpoints and ntfy topics are never shown. */
        Channel: {
            address?: string;
            /** Format: int32 */
            batch?: number;
            cloud_events?: boolean;
            default: boolean;
            /**
             * Format: int64
             * @description How many sends were given up.
             */
            failed: number;
            health: components["schemas"]["Health"];
            id: string;
            jetstream?: boolean;
            /** @description The last error. For a channel that has ended, the reason why it ended. */
            last_error?: string;
            last_error_at?: components["schemas"]["Moment"];
            last_sent_at?: components["schemas"]["Moment"];
            next_try_at?: components["schemas"]["Moment"];
            number?: string;
            schedule?: components["schemas"]["Schedule"];
            /** Format: int64 */
            sent: number;
            subject?: string;
            /** @description The topic of an MQTT channel. */
            topic?: string;
            type: components["schemas"]["ChannelType"];
            unless_read_s?: components["schemas"]["Amount"];
            url?: string;
            /** @description Whether any notification is waiting to be sent. */
            waiting: boolean;
        };
        ChannelDelivery: {
            /** @description When that came about. */
            at?: components["schemas"]["Moment"];
            /** @description Absent if the channel was deleted. */
            id?: components["schemas"]["Name"];
            outcome: components["schemas"]["ChannelOutcome"];
            /**
             * Format: int32
             * @description The revision whose words were sent, if the publication changed while the send waited.
             */
            sent_revision?: number;
            type: string;
        };
        /**
         * @description The fields of a channel. Which ones apply depends on `type`. `webhook` takes `url`, `secret`, `cloud_events` and
         *     `batch`. `webpush` takes `endpoint` and `keys`. `email` takes `address`, and `sms` takes `number`. `fcm` and `apns`
         *     take `token`. `ntfy` takes `topic`, `url` and `token`. `mqtt` takes `topic`, and `nats` takes `subject` and
         *     `jetstream`. Only a service may create those two.
         */
        ChannelFields: {
            address?: string;
            /**
             * Format: int32
             * @description Send a list of up to this many notifications at a time: 1 to 100.
             */
            batch?: number;
            /** @description Wrap each notification as a CloudEvent. */
            cloud_events?: boolean;
            /** @description A default channel gets comments, updates, and the notifications of subscriptions that list no `channels`. */
            default?: boolean;
            endpoint?: string;
            /**
             * Format: double
             * @description Ignored. It is accepted so that you can send a browser's push subscription unchanged.
             */
            expirationTime?: number;
            /** @description Count a message as sent only when a JetStream stream has stored it. */
            jetstream?: boolean;
            keys?: components["schemas"]["PushKeys"];
            /** @description The phone number in E.164 form, such as `+14125550100`. */
            number?: string;
            /** @description When the channel may send. At other times, messages wait. */
            schedule?: components["schemas"]["Schedule"];
            /** @description The secret that signs each webhook request: `whsec_`, followed by 24 to 64 bytes in base64. */
            secret?: string;
            /** @description The part of a NATS subject that follows `PREFIX.SPACE.`. */
            subject?: string;
            token?: string;
            /** @description An ntfy topic, or the part of an MQTT topic that follows `PREFIX/SPACE/`. */
            topic?: string;
            type: components["schemas"]["ChannelType"];
            /**
             * Format: double
             * @description Wait this many seconds, and then send only the notifications that are still unread.
             */
            unless_read_s?: number;
            url?: string;
            /** @description A service can set this if it has already verified the address or number. No code is then sent. */
            verified?: boolean;
        };
        /**
         * @description `sent` means that the provider took the message. `skipped` means that it was read in time, that a later revision
         *     took its place, that the publication ended, or that the channel was deleted.
         * @enum {string}
         */
        ChannelOutcome: "sent" | "failed" | "skipped" | "waiting";
        /** @enum {string} */
        ChannelType: "webhook" | "webpush" | "email" | "sms" | "fcm" | "apns" | "ntfy" | "mqtt" | "nats";
        ChannelTypes: {
            /** @description The types of channel that the server has a provider for. */
            types: components["schemas"]["ChannelType"][];
            /** @description A browser's `applicationServerKey`, in base64url. */
            vapid_public_key: string;
        };
        /** @description A call on a socket. */
        ClientFrame: {
            /**
             * Format: int64
             * @description For `listen`: the last `seq` that the client has.
             */
            after?: number;
            /** @description The body that the same call takes over HTTP. */
            body?: Record<string, unknown>;
            /** @description A number or a string that the client chooses. The reply has the same id. */
            id?: unknown;
            /**
             * @description For `subscribe`, `unsubscribe`, `unpublish`, and a `publish` with `publication`: works like the `If-Match`
             *     header.
             */
            if_match?: string;
            /** @description An idempotency key: for `report`, `report_all`, `comment`, and a `publish` without `publication`. */
            key?: components["schemas"]["Name"];
            /** @description For `listen`: send a frame at once, and whenever `read_seq` moves, even with no notification. */
            marks?: boolean;
            /** @description For `publish` and `unpublish`: notify the users who already received the publication. */
            notify?: boolean;
            op: components["schemas"]["Op"];
            /**
             * Format: int64
             * @description For `listen`: the `order` of the notification that `after` names.
             */
            order?: number;
            /** @description For `subscribe`, and a `publish` with `publication`: treat the body as a merge patch of the record. */
            patch?: boolean;
            /** @description The publication's id: for `unpublish` and `comment`, and for a `publish` that chooses its own id. */
            publication?: components["schemas"]["Name"];
            /** @description For `subscribe` and `unsubscribe`: the subscription's id. */
            subscription?: components["schemas"]["Name"];
            /** @description For `auth`: the caller's token. */
            token?: string;
            /** @description For `listen`, `report`, `subscribe`, `unsubscribe` and `read`: the user to act for. By default, the caller. */
            user?: components["schemas"]["Name"];
        };
        ClusterStatus: {
            /**
             * Format: int32
             * @description The format version of the data in NATS. A node of a newer release owns no space until the last older node has
             *     stopped.
             */
            format: number;
            /** @description Whether NATS accepts this node's writes. */
            in_touch: boolean;
            /**
             * Format: double
             * @description How far the nodes' clocks are ahead of the clock of NATS.
             */
            nats_clock_lag_s: number;
            /** @description The name of the node that answered. */
            node: string;
            /** @description The nodes, sorted by name. */
            nodes: components["schemas"]["NodeStatus"][];
            /**
             * Format: int64
             * @description How many nodes the current load needs, with no spare.
             */
            nodes_needed: number;
            /**
             * Format: int64
             * @description How many NATS servers hold each new stream.
             */
            replicas: number;
            /** @description The spaces, sorted by id. */
            spaces: components["schemas"]["SpaceStatus"][];
        };
        Comment: {
            at: components["schemas"]["Moment"];
            id: components["schemas"]["Name"];
            text: string;
            /** @description The user who wrote the comment. Absent if the administrator did. */
            user?: components["schemas"]["Name"];
        };
        CommentFields: {
            text: string;
        };
        /** @enum {string} */
        Day: "mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun";
        /** @description One revision of a publication in one user's inbox. Only a standing publication has revisions and times. */
        Delivery: {
            channels: components["schemas"]["ChannelDelivery"][];
            notified_at?: components["schemas"]["Moment"];
            read_at?: components["schemas"]["Moment"];
            /** Format: int32 */
            revision?: number;
            user: components["schemas"]["Name"];
        };
        /**
         * @description How many users received and read a publication. Unless the caller is a service, deliveries that would reveal where
         *     someone was are not counted.
         */
        DeliveryReport: {
            /** @description The results for each type of channel. Absent if the publication went to no channel. */
            channels?: {
                [key: string]: components["schemas"]["Outcomes"];
            };
            /**
             * Format: int64
             * @description How many users were notified.
             */
            notified: number;
            /**
             * Format: int64
             * @description How many of those users have read the notification.
             */
            read: number;
            /** @description For a standing publication, oldest first. */
            revisions?: components["schemas"]["RevisionReport"][];
        };
        /** @description The point from which a link gives the user's distance. It takes `lat` and `lon`, or a `place`, whose centre is used. */
        Destination: {
            /** Format: double */
            lat?: number;
            /** Format: double */
            lon?: number;
            place?: components["schemas"]["Name"];
        };
        Device: {
            /**
             * @description What another system calls the device, such as a tracker's IMEI. It is unique in the space, and only a service
             *     may change it.
             */
            external_id?: components["schemas"]["Name"];
            id: components["schemas"]["Name"];
            /**
             * Format: int32
             * @description Of the devices that have been heard lately, only the highest moves the user.
             * @default 0
             */
            priority?: number;
            /**
             * @description For how long after each of its reports the device outranks lower ones.
             * @default 300
             */
            stale_after_s?: components["schemas"]["Amount"];
        };
        /** @description One of the things that report where a user is. A device that has no record has these defaults. */
        DeviceFields: {
            /**
             * @description What another system calls the device, such as a tracker's IMEI. It is unique in the space, and only a service
             *     may change it.
             */
            external_id?: components["schemas"]["Name"];
            /**
             * Format: int32
             * @description Of the devices that have been heard lately, only the highest moves the user.
             * @default 0
             */
            priority?: number;
            /**
             * @description For how long after each of its reports the device outranks lower ones.
             * @default 300
             */
            stale_after_s?: components["schemas"]["Amount"];
        };
        /** @description Facts about one value of an attribute, such as one artist. */
        Entity: {
            attribute: components["schemas"]["Name"];
            attrs: components["schemas"]["Attributes"];
            value: components["schemas"]["Name"];
        };
        EntityFields: {
            attrs?: components["schemas"]["Attributes"];
        };
        /** @enum {string} */
        Event: "enter" | "exit" | "dwell" | "cross" | "reached" | "dropped" | "began" | "ended";
        Explanation: {
            /** @description How each channel fared with that version. */
            channels?: components["schemas"]["ChannelDelivery"][];
            /** @description Present if the user's last fix was dropped. The user may then be somewhere other than the verdicts assume. */
            ignored_fix?: components["schemas"]["ReportProblem"];
            /** @description Whether a channel has sent the latest version that the user got. `received` alone means only the inbox. */
            reached?: boolean;
            /** @description Whether the user has read that version. */
            read?: boolean;
            /** @description Whether the user has ever received the publication as an item. Absent if the publication has `track` off. */
            received?: boolean;
            /**
             * @description One verdict for each of the user's content subscriptions, and each shared subscription that applies to the user.
             *     Sorted by id.
             */
            subscriptions: components["schemas"]["Verdict"][];
        };
        /** @description A send that was given up. */
        Failure: {
            at: components["schemas"]["Moment"];
            reason: string;
            /**
             * Format: int64
             * @description The `seq` of the notification that was not sent.
             */
            seq: number;
        };
        Feedback: {
            liked: boolean;
            /** @description The user whose rating this is. Only a service may name another user. By default, the caller. */
            user?: components["schemas"]["Name"];
        };
        /** @description A reader's report of a publication or a comment. */
        Flag: {
            at: components["schemas"]["Moment"];
            /** @description The user who flagged it. */
            by: components["schemas"]["Name"];
            /** @description The comment, if one was flagged. */
            comment?: components["schemas"]["Comment"];
            id: components["schemas"]["Name"];
            /** @description That publication. */
            item: components["schemas"]["Item"];
            /** @description The id of the publication that was flagged, or whose comment was. */
            publication: components["schemas"]["Name"];
            reason?: string;
        };
        FlagFields: {
            /** @description What is wrong. Only staff read it. */
            reason?: string;
        };
        FolderFile: {
            /**
             * Format: int64
             * @description The file's size.
             */
            bytes: number;
            /** @description For a `.txt` file of up to 1 MiB: the file itself, in Base64. */
            content?: string;
            /** @description The file's path, with `/` between its parts. */
            path: string;
        };
        FollowerStatus: {
            /**
             * Format: int64
             * @description How many records the follower was behind at its last report. That report may be half a second older than the
             *     owner's.
             */
            lag: number;
            node: string;
        };
        Found: {
            /** @description Send this as `cursor` to get the next page. Null on the last page. */
            cursor: string | null;
            /** @description The matching publications: newest first, or with `q`, best first. */
            items: components["schemas"]["Item"][];
            /**
             * @description Present if a member's filter reached its limit of work on other members' publications. The oldest were then
             *     left out.
             */
            partial?: boolean;
            /**
             * Format: int64
             * @description The number of matches on all pages together.
             */
            total: number;
        } | {
            /** Format: int64 */
            count: number;
            /** @description Present if a member's filter reached its limit of work, so that the oldest publications were not counted. */
            partial?: boolean;
        } | {
            /** @description Present if a member's filter reached its limit of work, or if the values do not fit in 16 MiB. */
            partial?: boolean;
            /** @description The distinct values, sorted by highest count and then by value. */
            values: components["schemas"]["ValueCount"][];
        };
        /** @description GeoJSON: a Polygon or a MultiPolygon, or with `radius_m`, a Point or a LineString. */
        Geometry: {
            /** @constant */
            type: "Point";
            coordinates: number[];
        } | {
            /** @constant */
            type: "LineString";
            coordinates: number[][];
        } | {
            /** @constant */
            type: "Polygon";
            coordinates: number[][][];
        } | {
            /** @constant */
            type: "MultiPolygon";
            coordinates: number[][][][];
        };
        Group: {
            /** @description The group's id, which starts with `~`. Use it in audiences, shares and `who`. */
            id: components["schemas"]["Name"];
            /** @description The invitations that can still be used. */
            invitations: components["schemas"]["Invitation"][];
            /** @description The member who has been in the group longest. */
            maker?: components["schemas"]["Name"];
            /** @description The members, in the order in which they joined. */
            members: components["schemas"]["GroupMember"][];
            name?: string;
        };
        /** @enum {string} */
        GroupEvent: "joined";
        GroupFields: {
            /** @description A name for people to read. It does not identify the group. */
            name?: string;
        };
        GroupMember: {
            id: components["schemas"]["Name"];
            name?: string;
        };
        GuestFields: {
            /** @description The language of a new guest. A change of name takes none. */
            language?: components["schemas"]["Language"];
            name?: string;
        };
        /** @enum {string} */
        Health: "ok" | "failing" | "unverified" | "ended";
        HeldRoom: {
            /**
             * @description True if the room's name suggests a store, loan, loss, workshop or office. False if it is just not clearly
             *     public.
             */
            private: boolean;
            room: string;
            /** Format: int64 */
            works: number;
        };
        /** @description A user of whom a state holds now: its subscription has sent `began`, and not yet `ended`. */
        HeldState: {
            /** @description When `holds` became true. */
            since: components["schemas"]["Moment"];
            subscription: components["schemas"]["Name"];
            user: components["schemas"]["Name"];
        };
        ImportPlan: {
            /** @description For each kind of record, how many would be `created`, `updated` and `unchanged`. */
            changes: {
                [key: string]: {
                    [key: string]: number;
                };
            };
            /** @description For each field, the columns or properties that it was read from. */
            columns: {
                [key: string]: string[];
            };
            failed: components["schemas"]["BadRow"][];
            /** @description Rooms whose works are skipped until `on_view` names them. */
            held_back: components["schemas"]["HeldRoom"][];
            /** @description For each room that matched the name or alias of an existing place, that place's id. */
            joined: {
                [key: string]: string;
            };
            /**
             * Format: int64
             * @description How many works or places of earlier imports have left this file, and would not be removed.
             */
            left_over: number;
            /**
             * Format: int64
             * @description How many works are skipped because they are not on view. This includes the works in rooms that are held back.
             */
            not_on_view: number;
            /** @description The file's format and encoding, in words. */
            read_as: string;
            /** @description The first ten works, places or users, as they were read. */
            sample: Record<string, unknown>[];
            /** @description The calls to make, in stages. Finish one stage before the next. The calls within a stage may run in parallel. */
            stages: components["schemas"]["PlannedCall"][][];
            /**
             * Format: int64
             * @description How many works have a date from which no year could be read.
             */
            unreadable_dates: number;
            unused_columns: string[];
            /** @description For an import of places: who would see them, in words, with the number of places for each audience. */
            visible_to: {
                [key: string]: number;
            };
            warnings: string[];
        };
        InboxPage: {
            /** @description Some notifications that directly follow `after` have expired, or the inbox was rewound. */
            gap?: boolean;
            /**
             * Format: int64
             * @description The last `seq` in the inbox.
             */
            last_seq: number;
            /**
             * Format: int64
             * @description The value to send as `after` in the next call.
             */
            next: number;
            notifications: components["schemas"]["Notification"][];
            /**
             * Format: int64
             * @description The `seq` up to which the user has marked the inbox as read.
             */
            read_seq: number;
            /** @description The inbox was restored from a backup that is older than the cursor. `next` may then be below `after`. */
            rewound?: boolean;
        };
        /**
         * @description What a notification about a user may carry: their `fix`, their `context`, or details of the `place`.
         * @enum {string}
         */
        Include: "fix" | "context" | "place";
        Invitation: {
            expires_at: components["schemas"]["Moment"];
            from: components["schemas"]["Name"];
            id: components["schemas"]["Name"];
        };
        InvitationFields: {
            /** @description When the invitation expires: at most 30 days from now. By default, one day from now. */
            expires_at?: components["schemas"]["Moment"];
        };
        /** @description A publication as a notification or a query lists it, in the language that suits the reader best. */
        Item: {
            attachments?: components["schemas"]["Name"][];
            attrs: components["schemas"]["Attributes"];
            created_at: components["schemas"]["Moment"];
            drill?: boolean;
            /** @description In a list of items, only a standing publication has it. */
            expires_at?: components["schemas"]["Moment"];
            id: components["schemas"]["Name"];
            /** @description The language of `title` and `text`, if the publication says. */
            language?: components["schemas"]["Language"];
            /** @description The type and size of each attachment. */
            media?: components["schemas"]["Attachment"][];
            /** @description The publication's places that the reader may see. Absent for a broadcast or an area. */
            places?: components["schemas"]["Name"][];
            /** @description Absent for `normal`. */
            priority?: components["schemas"]["Priority"];
            /**
             * Format: int32
             * @description From 1. Present if the publication is standing.
             */
            revision?: number;
            /** @description The author. Absent if the publication is anonymous, or the administrator published it. */
            source?: components["schemas"]["Source"];
            text?: string;
            title?: string;
            topics: components["schemas"]["Name"][];
        };
        Joining: {
            /** @description The invitation's code. Case, dashes and spaces are ignored. */
            code: string;
        };
        /** @description Which JWTs a space accepts. Give either a `secret` or a `jwks_url`. */
        JwtFields: {
            /** @description The value that the `aud` claim must have or contain. */
            audience: string;
            /** @description The value that the `iss` claim must have. */
            issuer: string;
            jwks_url?: string;
            /** @description The shared secret: 32 bytes or more, used without decoding. It is never shown. */
            secret?: string;
        };
        /** @description The state of the encryption keys. Each key is named by its id. */
        Keys: {
            /** @description The key that encrypts new data. Absent if the server has no key file. */
            current?: string;
            /** @description Why the rotation is stalled. The server keeps trying. */
            error?: string;
            /** @description Some data may not be encrypted. */
            has_plain: boolean;
            /** @description The keys that some data is encrypted with. The key file must contain all of them. */
            in_use: string[];
            rotating: boolean;
            /** @description The keys in the key file that no data is encrypted with. You can remove them. */
            unused: string[];
        };
        /** @description A language tag (BCP 47), such as `fr` or `pt-BR`. */
        Language: string;
        LanguageFields: {
            language?: components["schemas"]["Language"];
        };
        Link: {
            destination?: components["schemas"]["Destination"];
            /** @description By default, a day from now. */
            expires_at?: components["schemas"]["Moment"];
            id: components["schemas"]["Name"];
            /** @description The page's heading, such as `Order 1042`. The page shows no name of the user's. */
            name?: string;
            /** @description The link shows the user only while they are in these places. */
            only_in?: components["schemas"]["Name"][];
        };
        LinkFields: {
            destination?: components["schemas"]["Destination"];
            /** @description By default, a day from now. */
            expires_at?: components["schemas"]["Moment"];
            /** @description The page's heading, such as `Order 1042`. The page shows no name of the user's. */
            name?: string;
            /** @description The link shows the user only while they are in these places. */
            only_in?: components["schemas"]["Name"][];
        };
        /** @description All that a link's token can read. */
        LinkView: {
            destination?: components["schemas"]["Destination"];
            /** @description From the user's fix to the destination, in a straight line. */
            distance_m?: components["schemas"]["Amount"];
            expires_at?: components["schemas"]["Moment"];
            /** @description Absent while the user is nowhere, or outside `only_in`. */
            location?: components["schemas"]["Location"];
            name?: string;
        };
        /**
         * @description A list of users and groups, which need not exist yet. If both lists are absent, it means everyone. If they are
         *     empty, it means no one.
         */
        Listed: {
            groups?: components["schemas"]["Name"][];
            users?: components["schemas"]["Name"][];
        };
        ListedItem: components["schemas"]["Item"] | components["schemas"]["Withdrawn"];
        Location: {
            accuracy_m?: components["schemas"]["Amount"];
            /** @description The time of the last report that was applied. */
            at: components["schemas"]["Moment"];
            /**
             * Format: double
             * @description Absent if the user has no current fix.
             */
            lat?: number;
            level?: components["schemas"]["Number"];
            /** Format: double */
            lon?: number;
            /** @description The places in which the caller may see the user, sorted by id. */
            places: components["schemas"]["Name"][];
        };
        /** @description Allows at most `count` notifications in any period of `window_s` seconds. The rest are dropped, and counted. */
        MaxPer: {
            /** Format: int64 */
            count: number;
            window_s: components["schemas"]["Amount"];
        };
        MediaFolder: {
            /** @description The collection's file, in Base64. */
            collection: string;
            files: components["schemas"]["FolderFile"][];
        };
        MediaPlan: {
            /**
             * Format: int64
             * @description How many files belong to works that are not imported.
             */
            not_on_view: number;
            /** @description Each file that is not used, with the cause. */
            warnings: string[];
            /** @description The works that get a file. */
            works: components["schemas"]["PlannedMedia"][];
        };
        /**
         * @description A JSON merge patch (RFC 7396), with any of the fields that a PUT takes. Null removes a field or resets it to its
         *     default. An object is merged with the old object, and any other value replaces the old value. An `audience` is
         *     always replaced whole.
         */
        MergePatch: {
            [key: string]: unknown;
        };
        /**
         * Format: date-time
         * @description An RFC 3339 time. It is stored to the microsecond, and returned in UTC.
         */
        Moment: string;
        Moves: {
            /** @description The moves, in the order in which they are made. */
            items: components["schemas"]["SpaceMove"][];
        };
        /** @description An id or a topic: 1 to 256 bytes of Unicode text. It is case-sensitive, and is normalized to NFC. */
        Name: string;
        /** @enum {string} */
        Nearness: "near" | "far";
        NewGuest: {
            /** @description The id of the new user. */
            id: components["schemas"]["Name"];
            /** @description The guest's token. It is shown only this once, and there is no other way to sign in as this guest. */
            token: string;
        };
        NewInvitation: {
            /** @description The code to join with. It is shown only this once. Any number of people may use it. */
            code: string;
            expires_at: components["schemas"]["Moment"];
            id: components["schemas"]["Name"];
        };
        /** @description The URL and the token are shown only this once, because the server stores only the token's hash. */
        NewLink: {
            id: components["schemas"]["Name"];
            /** @description It can read the user's location, and nothing else. */
            token: string;
            /** @description A page that shows the user on a map. */
            url: string;
        };
        NewToken: {
            id: components["schemas"]["Name"];
            /** @description The token. It is shown only this once, because the server stores only its hash. */
            token: string;
        };
        News: {
            /** @description The reader's address that a standing publication covers. */
            address?: components["schemas"]["Name"];
            /** Format: int64 */
            count?: number;
            items?: components["schemas"]["ListedItem"][];
            /** @description The place where the publications are. Absent for a broadcast or an area. */
            place?: components["schemas"]["Name"];
            /**
             * Format: int64
             * @description The total number of items. At most 1000 items, or 4 MiB, are listed. With `values`, this is present only if
             *     some values were left out.
             */
            total?: number;
            /** @enum {string} */
            type: "content";
            values?: components["schemas"]["ValueCount"][];
        } | {
            /** @description What caused an enter or an exit. */
            cause?: components["schemas"]["Cause"];
            /** @description With `include`: the user's context then. */
            context?: components["schemas"]["Attributes"];
            /**
             * @description For an exit: how long the visit lasted, as far as the subscriber could see it. With the cause `lost`, the
             *     visit ends at the last report.
             */
            duration_s?: components["schemas"]["Amount"];
            event: components["schemas"]["Event"];
            /** @description With `include`: the user's fix when the event happened. */
            fix?: components["schemas"]["TimedFix"];
            /** @description For an exit with the cause `lost`: the time of the user's last report. Only services get it. */
            last_seen_at?: components["schemas"]["Moment"];
            /** @description The time of the report. */
            occurred_at: components["schemas"]["Moment"];
            place: components["schemas"]["Name"];
            /** @description With `include`: the place then. */
            place_details?: components["schemas"]["PlaceDetails"];
            /** @enum {string} */
            type: "presence";
            user: components["schemas"]["Name"];
        } | {
            /** @description Only `lost`: the state has ended because the subscriber no longer sees the user. */
            cause?: components["schemas"]["Cause"];
            /** @description With `include`: the user's context then. */
            context?: components["schemas"]["Attributes"];
            /** @description For `ended`: how long `holds` was true. */
            duration_s?: components["schemas"]["Amount"];
            event: components["schemas"]["Event"];
            /** @description With `include`: the user's fix when the notification was made. */
            fix?: components["schemas"]["TimedFix"];
            /** @description When `holds` became true, or ceased to be. */
            occurred_at: components["schemas"]["Moment"];
            /** @description With `include`: the places that the user was then in, outermost first. */
            places?: components["schemas"]["PlaceDetails"][];
            /** @enum {string} */
            type: "state";
            user: components["schemas"]["Name"];
        } | {
            /** Format: int64 */
            count: number;
            event: components["schemas"]["Event"];
            place: components["schemas"]["Name"];
            /** @enum {string} */
            type: "occupancy";
        } | {
            /** @description The distance between the two users. Absent if the location of either was lost. */
            distance_m?: components["schemas"]["Amount"];
            event: components["schemas"]["Nearness"];
            /** @enum {string} */
            type: "proximity";
            user: components["schemas"]["Name"];
        } | {
            /** @description The reader's address that a standing publication covered. */
            address?: components["schemas"]["Name"];
            /** @description The title of what was cancelled. */
            cancels?: string;
            event: components["schemas"]["Revision"];
            /** @description The publication, if it changed. For a cancellation with an all-clear, the publication in those words. */
            items?: components["schemas"]["ListedItem"][];
            /** @description How urgently the update of a standing publication was sent. Absent for `normal`. */
            priority?: components["schemas"]["Priority"];
            publication: components["schemas"]["Name"];
            /** @enum {string} */
            type: "update";
        } | {
            /** @description One publication, with its `score` and `because`. */
            items: components["schemas"]["RelatedItem"][];
            /** @enum {string} */
            type: "related";
        } | {
            publication: components["schemas"]["Name"];
            text?: string;
            /** @enum {string} */
            type: "comment";
            user?: components["schemas"]["Name"];
            /** @description Replaces `user` and `text` once the comment is deleted, or the reader may no longer see it. */
            withdrawn?: boolean;
        } | {
            event: components["schemas"]["GroupEvent"];
            group: components["schemas"]["Name"];
            /** @description The user's name, while the two share a group. */
            name?: string;
            /** @enum {string} */
            type: "group";
            user: components["schemas"]["Name"];
        } | {
            event: components["schemas"]["ShareEvent"];
            /** @description The ids of the first 100 paused shares, sorted. */
            shares: components["schemas"]["Name"][];
            /** @enum {string} */
            type: "share";
        } | {
            event: components["schemas"]["SourceEvent"];
            source: components["schemas"]["Name"];
            /** @enum {string} */
            type: "source";
        };
        /** @enum {string} */
        NodeCondition: "serving" | "draining" | "stopping" | "lost";
        /** @enum {string} */
        NodeDuty: "all" | "deliver";
        NodeStatus: {
            /**
             * Format: double
             * @description How far the node's clock is ahead of the clock of the node that answered.
             */
            clock_skew_s: number;
            /** @description The node's clock is more than 30 s from the cluster's, so the node owns no space. */
            clock_wrong: boolean;
            /**
             * Format: double
             * @description The commands per second in the spaces that the node owns.
             */
            commands_per_s: number;
            name: string;
            role: components["schemas"]["NodeDuty"];
            /**
             * Format: int64
             * @description How many spaces the node owns.
             */
            spaces: number;
            state: components["schemas"]["NodeCondition"];
            /**
             * Format: int64
             * @description Open sockets, event streams and long polls.
             */
            streams: number;
            version: string;
        };
        /** @description A body or a query string that takes no fields. */
        Nothing: Record<string, unknown>;
        Notification: {
            /** @description When the notification was created, by the server's clock. */
            at: components["schemas"]["Moment"];
            /**
             * Format: int64
             * @description The position of the command that caused the notification. It increases with each command in a space. It is not a
             *     time.
             */
            order: number;
            /**
             * Format: int64
             * @description The notification's number in the user's inbox: 1, 2, 3 and so on.
             */
            seq: number;
            /**
             * @description The subscription's id. The id of a shared subscription starts with `@`. Absent for a comment, an update, a
             *     group or a share.
             */
            subscription?: string;
        } & components["schemas"]["News"];
        /**
         * Format: double
         * @description Any number. A whole one is written with no decimals.
         */
        Number: number;
        /** @description The users in a place whom the caller may see. */
        Occupants: {
            /** Format: int64 */
            count: number;
            /** @description User ids, sorted: as many as fit in 16 MiB. */
            items: components["schemas"]["Name"][];
        };
        /** @enum {string} */
        Op: "auth" | "listen" | "report" | "report_all" | "publish" | "unpublish" | "comment" | "subscribe" | "unsubscribe" | "read" | "query";
        /** @description The number of channels with each result. Each channel counts once, under its best result. */
        Outcomes: {
            /** Format: int64 */
            failed: number;
            /** Format: int64 */
            sent: number;
            /**
             * Format: int64
             * @description Not sent, because the notification was read in time, the publication was withdrawn, or the channel was deleted.
             */
            skipped: number;
            /** Format: int64 */
            waiting: number;
        };
        /**
         * @description A batch from Overland. Other fields are ignored. That includes `current`, which would make the rest of a backlog
         *     stale.
         */
        OverlandBatch: {
            /**
             * @description Up to 1000 GeoJSON points, whose properties are `timestamp`, `horizontal_accuracy`, `speed`, `course`,
             *     `battery_level` and `wifi`.
             */
            locations: Record<string, unknown>[];
        };
        OverlandReceipt: {
            /** @description Always `ok`. */
            result: string;
        };
        /** @description A user whom the caller may see. */
        OwnTracksFriend: {
            /** @description Always `location`. */
            _type: string;
            /**
             * Format: int32
             * @description The accuracy in metres.
             */
            acc: number;
            /** Format: double */
            lat: number;
            /** Format: double */
            lon: number;
            /** @description The user's id, with `%` and `/` percent-encoded. */
            tid: string;
            /**
             * Format: int64
             * @description The time of the fix, in seconds since 1970.
             */
            tst: number;
        };
        /** @description A message from OwnTracks. A `location` or a `beacon` counts as a report. Other types and other fields are ignored. */
        OwnTracksMessage: {
            /** @default null */
            BSSID?: string;
            /** @default null */
            SSID?: string;
            /** @default  */
            _type?: string;
            /**
             * Format: double
             * @description The accuracy in metres. For a beacon, the distance to it.
             * @default null
             */
            acc?: number;
            /**
             * Format: double
             * @description The battery's charge in percent.
             * @default null
             */
            batt?: number;
            /** @default null */
            bssid?: string;
            /**
             * Format: double
             * @description The heading in degrees.
             * @default null
             */
            cog?: number;
            /**
             * Format: int64
             * @description When the message was made, which may be long after the fix at `tst`.
             * @default null
             */
            created_at?: number;
            /**
             * Format: double
             * @default null
             */
            lat?: number;
            /**
             * Format: double
             * @default null
             */
            lon?: number;
            /**
             * Format: int32
             * @default null
             */
            major?: number;
            /**
             * Format: int32
             * @default null
             */
            minor?: number;
            /**
             * Format: int32
             * @description For a beacon: 1 is immediate, 2 is near and 3 is far.
             * @default null
             */
            prox?: number;
            /**
             * Format: int32
             * @description For a beacon: the signal strength in dBm.
             * @default null
             */
            rssi?: number;
            /** @default null */
            ssid?: string;
            /**
             * @description What triggered the message. With `p`, `r`, `u`, `b` or `c`, the fix may be old.
             * @default null
             */
            t?: string;
            /**
             * Format: int64
             * @description The time of the fix, in seconds since 1970.
             * @default null
             */
            tst?: number;
            /** @default null */
            uuid?: string;
            /**
             * Format: double
             * @description The speed in km/h.
             * @default null
             */
            vel?: number;
        };
        /** @description A topic pattern. `+` matches one level, and a final `#` matches any number of levels. */
        Pattern: string;
        Place: {
            /** @description Other names for the place that a report may use, such as a beacon's id or a QR code. */
            aliases?: components["schemas"]["Name"][];
            attrs?: components["schemas"]["Attributes"];
            /** @description The members who may see the place. This field is shown only to those who may change the place. */
            audience?: components["schemas"]["Listed"];
            /** @description In a search by `lat` and `lon`: the distance to the place's shape, or 0 inside it. */
            distance_m?: components["schemas"]["Amount"];
            /** @description Of the exclusive places that have the same parent, a user can be in only one at a time. */
            exclusive?: boolean;
            /** @description A fix must be this far outside the shape for the user to exit. */
            exit_margin_m?: components["schemas"]["Amount"];
            expires_at?: components["schemas"]["Moment"];
            /** @description The place's shape. With a shape, a fix can put a user in the place. */
            geometry?: components["schemas"]["Geometry"];
            id: components["schemas"]["Name"];
            kind?: components["schemas"]["Name"];
            /** @description The language of `name`. */
            language?: components["schemas"]["Language"];
            /** @description The floor level. Only a fix on this level enters the place. */
            level?: components["schemas"]["Number"];
            name?: string;
            /**
             * @description The member who created the place, if a member did. Other members then see the place only if they are in its
             *     audience. This field is shown to the owner and to staff.
             */
            owner?: components["schemas"]["Name"];
            /** @description The id of the parent place. A user who is in this place is also in its parent. */
            parent?: components["schemas"]["Name"];
            radius_m?: components["schemas"]["Amount"];
            /** @description The key in `translations` that suits the caller's language. Absent if the original does. */
            reader_language?: components["schemas"]["Language"];
            /** @description An enter or an exit that is caused by a fix counts only after it has lasted this long. */
            settle_s?: components["schemas"]["Amount"];
            /** @description The name in other languages, by language tag. */
            translations?: {
                [key: string]: components["schemas"]["PlaceTranslation"];
            };
        };
        /** @description A place as it was when the event happened. */
        PlaceDetails: {
            attrs: components["schemas"]["Attributes"];
            id: components["schemas"]["Name"];
            kind?: components["schemas"]["Name"];
            name?: string;
        };
        PlaceFields: {
            /** @description Other names for the place that a report may use, such as a beacon's id or a QR code. */
            aliases?: components["schemas"]["Name"][];
            attrs?: components["schemas"]["Attributes"];
            /** @description The members who may see the place. This field is shown only to those who may change the place. */
            audience?: components["schemas"]["Listed"];
            /** @description Of the exclusive places that have the same parent, a user can be in only one at a time. */
            exclusive?: boolean;
            /** @description A fix must be this far outside the shape for the user to exit. */
            exit_margin_m?: components["schemas"]["Amount"];
            expires_at?: components["schemas"]["Moment"];
            /** @description The place's shape. With a shape, a fix can put a user in the place. */
            geometry?: components["schemas"]["Geometry"];
            kind?: components["schemas"]["Name"];
            /** @description The language of `name`. */
            language?: components["schemas"]["Language"];
            /** @description The floor level. Only a fix on this level enters the place. */
            level?: components["schemas"]["Number"];
            name?: string;
            /** @description The id of the parent place. A user who is in this place is also in its parent. */
            parent?: components["schemas"]["Name"];
            radius_m?: components["schemas"]["Amount"];
            /** @description An enter or an exit that is caused by a fix counts only after it has lasted this long. */
            settle_s?: components["schemas"]["Amount"];
            /** @description The name in other languages, by language tag. */
            translations?: {
                [key: string]: components["schemas"]["PlaceTranslation"];
            };
        };
        PlaceTranslation: {
            name: string;
        };
        PlaceVisits: {
            median_dwell_s: components["schemas"]["Amount"] | null;
            place: components["schemas"]["Name"];
            /** @description When the hour or the day starts. Absent for a range. */
            start?: components["schemas"]["Moment"];
            /**
             * Format: int64
             * @description How many visits began.
             */
            visits: number;
        };
        PlannedCall: {
            body?: Record<string, unknown>;
            method: components["schemas"]["PlannedMethod"];
            /** @description The segments of the path after the space. They are not yet percent-encoded. */
            path: string[];
            /** @description The current values that a PATCH overwrites or removes, if there are any. */
            replaces?: Record<string, unknown>;
            /** @description The first row of the file that needs this call. */
            row?: string;
        };
        PlannedFile: {
            /** @description The fingerprint of the file that an earlier import put in this slot. If this file has the same, skip it. */
            imported?: string;
            /** @description `picture`, `audio`, `video` or `transcript`. */
            kind: string;
            /** @description The file's language, if that is not the original's. */
            language?: string;
            path: string;
            /** @description The part that the file plays in the work, such as `picture`, `picture:2` or `audio@fr`. */
            slot: string;
            /** @description For a transcript: the decoded text, which you upload in place of the file. */
            text?: string;
        };
        PlannedMedia: {
            files: components["schemas"]["PlannedFile"][];
            /** @description The work's id. */
            id: string;
            title?: string;
        };
        /** @enum {string} */
        PlannedMethod: "PUT" | "PATCH" | "DELETE";
        PolledSource: {
            /**
             * Format: double
             * @description The time between polls. For `mqtt`, the longest time between two updates of `health`.
             * @default 60
             */
            every_s?: number;
            format?: components["schemas"]["SourceFormat"];
            health: components["schemas"]["SourceHealth"];
            id: components["schemas"]["Name"];
            /** @description Staff and services are notified once polls have failed for this long. By default, three times `every_s`. */
            stale_after_s?: components["schemas"]["Amount"];
            /**
             * @description An MQTT filter on the server's broker, such as `owntracks/{user}/{device}`. `{user}` and `{device}` each match
             *     one level, and say whose position a message is. `{device}` alone is a device's `external_id`.
             */
            topic?: string;
            type: components["schemas"]["SourceType"];
            /** @description An Atom or RSS index of CAP messages, or one message. */
            url?: string;
        };
        /**
         * @description `high` and `critical` use each provider's urgent form. `critical` also passes schedules, `unless_read_s` and
         *     `max_per`, and goes ahead of all waiting sends.
         * @enum {string}
         */
        Priority: "normal" | "high" | "critical";
        /** @description Why a call was refused, as in RFC 9457. */
        Problem: {
            /**
             * @description A stable code for the kind of error. Programs can rely on it.
             * @enum {string}
             */
            code: "invalid_json" | "invalid_field" | "unknown_field" | "invalid_filter" | "unknown_place" | "parent_cycle" | "over_limit" | "unauthorized" | "forbidden" | "not_found" | "method_not_allowed" | "alias_taken" | "idempotency_key_reused" | "not_tracked" | "too_large" | "quota_exceeded" | "rate_limited" | "internal" | "unavailable" | "invalid_shape" | "not_configured" | "wrong_code" | "unusable_image" | "channel_inactive" | "range_not_satisfiable" | "unusable_file" | "timed_out" | "precondition_failed" | "banned" | "cancelled" | "invalid_cap";
            /** @description The cause, as a sentence for people to read. */
            detail: string;
            /** @description The field or parameter at fault, as a JSON pointer. */
            pointer?: string;
            /** Format: int32 */
            status: number;
            /** @description The name of the HTTP status. */
            title: string;
        };
        /** @enum {string} */
        ProblemCause: "malformed" | "too_large" | "encrypted" | "bad_coordinates" | "zero_coordinates" | "bad_time" | "context_full" | "invalid_fix" | "stale" | "vague" | "jump" | "stuck_network" | "fast_clock" | "slow_clock" | "impossible_date" | "week_rollover";
        /** @enum {string} */
        ProblemOutcome: "dropped" | "corrected";
        Profile: {
            disliked: components["schemas"]["Name"][];
            /** @description The ids of the publications that the user liked, newest first. */
            liked: components["schemas"]["Name"][];
            /** @description The terms with the most weight in the profile, as they were written. The highest weight comes first. */
            terms: components["schemas"]["ProfileTerm"][];
        };
        ProfileTerm: {
            term: string;
            /** Format: double */
            weight: number;
        };
        /**
         * @description What happens to a member's publication whose audience lists no users and no groups. With `review`, it is held until
         *     staff approve it. With `off`, it is refused, and so are members' comments on such publications.
         * @enum {string}
         */
        PublicPosts: "open" | "review" | "off";
        /** @description A publication as it was saved, in its original language. Its `media` covers its translations too. */
        Publication: components["schemas"]["Item"] & {
            anonymous: boolean;
            area?: components["schemas"]["Area"];
            /** @description Shown only to the publication's author and to staff. */
            audience?: components["schemas"]["Audience"];
            cancellation?: components["schemas"]["Cancellation"];
            /** @description Whether the publication accepts comments. */
            comments: boolean;
            /**
             * @description The publication waits for a review, or is a member's under a topic that is now reserved. No one receives it
             *     until staff approve it or save it.
             */
            held?: boolean;
            /**
             * @description Up to ten words from the title, text, attributes and topics, as they were written. The most important come
             *     first.
             */
            keywords: string[];
            /** @description The key in `translations` that suits the caller's language. Absent if the original does. */
            reader_language?: components["schemas"]["Language"];
            repeat?: components["schemas"]["Repeat"];
            /** @description When the present revision was made. */
            revised_at?: components["schemas"]["Moment"];
            schedule?: components["schemas"]["Schedule"];
            standing?: boolean;
            starts_at?: components["schemas"]["Moment"];
            track: boolean;
            translations?: {
                [key: string]: components["schemas"]["Translation"];
            };
            /** @description Shown only to the publication's author and to staff. */
            when?: string;
        };
        PublicationFields: {
            /** @description Hide the publication's author. */
            anonymous?: boolean;
            area?: components["schemas"]["Area"];
            /** @description The ids of up to 100 files that the caller uploaded. */
            attachments?: components["schemas"]["Name"][];
            /** @description The publication's attributes, which filters can read. */
            attrs?: components["schemas"]["Attributes"];
            audience?: components["schemas"]["Audience"];
            /** @description Whether the publication accepts comments. By default it does, unless it has a topic under `alerts/#`. */
            comments?: boolean;
            /** @description Send it only to staff, wherever they are, marked as a drill. This can't be changed later. */
            drill?: boolean;
            expires_at?: components["schemas"]["Moment"];
            /** @description The language of `title` and `text`. */
            language?: components["schemas"]["Language"];
            /** @description The places where the publication waits for subscribers. With no `places` and no `area`, it is a broadcast. */
            places?: components["schemas"]["Name"][];
            /**
             * @description Only staff may raise it.
             * @default normal
             */
            priority?: components["schemas"]["Priority"];
            repeat?: components["schemas"]["Repeat"];
            schedule?: components["schemas"]["Schedule"];
            /**
             * @description Each person gets the publication once, at the first moment that it concerns them while it is live. One with a
             *     topic under `alerts/#` is always standing.
             */
            standing?: boolean;
            starts_at?: components["schemas"]["Moment"];
            text?: string;
            title?: string;
            /** @description The topics, such as `art/painting`. You do not need to create a topic first. */
            topics: components["schemas"]["Name"][];
            /**
             * @description Record who received the publication, for its delivery report.
             * @default true
             */
            track?: boolean;
            /** @description The publication in other languages, by language tag. */
            translations?: {
                [key: string]: components["schemas"]["Translation"];
            };
            /** @description A filter that must be true for the subscriber, such as `context.heading_deg < 45`. */
            when?: string;
        };
        PushKeys: {
            auth: string;
            p256dh: string;
        };
        QueryFields: {
            /** @description Only publications in these places or their descendants. */
            at?: components["schemas"]["At"];
            /** @description The `cursor` of the previous page. */
            cursor?: string | null;
            /** @description A filter that publications must match, in CQL2 text. */
            filter?: string;
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000.
             * @default 100
             */
            limit?: number;
            /**
             * @description Words to search for in titles, texts, translations, attributes and ids. Each must start a word of the publication,
             *     ignoring case and accents. The best matches come first.
             */
            q?: string;
            select?: components["schemas"]["Select"];
            topic?: components["schemas"]["Topics"];
        };
        Question: {
            publication: components["schemas"]["Name"];
            /** @description The user to ask about. Only a service may ask about another user. */
            user: components["schemas"]["Name"];
        };
        Reach: {
            /** @description False if the figure is blurred, as it is for staff. */
            exact: boolean;
            /**
             * Format: int64
             * @description The users who are there, or have an address there, whatever they subscribe to. Absent if there are too few to
             *     estimate.
             */
            people?: number;
        };
        /** @description With no `area` and no `places`, it is a broadcast. */
        ReachQuestion: {
            area?: components["schemas"]["Area"];
            places?: components["schemas"]["Name"][];
        };
        ReadMark: {
            /**
             * Format: int64
             * @description Marks all notifications up to this `seq` as read. The mark never moves back.
             */
            seq: number;
        };
        /** @enum {string} */
        Reason: "audience" | "not_live" | "topic" | "filter" | "when" | "not_in_place" | "expired" | "schedule" | "subscription_when" | "already_delivered" | "repeat" | "capped" | "summary" | "subscribed_later" | "matched_once" | "due" | "over_budget";
        RebalanceFields: {
            /** @description Only return the moves, and do not make them. */
            dry_run?: boolean;
        };
        Recommendation: components["schemas"]["Item"] & {
            area?: components["schemas"]["Area"];
            /** @description The words that the publication shares with the profile. If there are none, the title of `like`. */
            because: string[];
            /** @description The id of the most similar publication that the reader liked or received. */
            like?: components["schemas"]["Name"];
            /**
             * Format: double
             * @description How similar the publication is, from 0 to 1.
             */
            score: number;
        };
        Recommendations: {
            /** @description The recommendations, best first. */
            items: components["schemas"]["Recommendation"][];
        };
        RecordBatch: {
            /** @description At most 1000 calls. They are applied in this order. */
            calls: components["schemas"]["RecordCall"][];
        };
        RecordCall: {
            /** @description The body of the PUT or the PATCH. */
            body?: Record<string, unknown>;
            method: components["schemas"]["PlannedMethod"];
            /** @description For a publication: the single call's parameter `notify`. */
            notify?: boolean;
            /** @description The segments of the record's path after the space, not percent-encoded, such as `["places", "depot"]`. */
            path: components["schemas"]["Name"][];
        };
        RecordResult: {
            /** @description Why the call was refused. Its pointer is the one that the call would get alone. */
            error?: components["schemas"]["Problem"];
            /**
             * Format: int32
             * @description The HTTP status that the call would get alone.
             */
            status: number;
            /** @description True if a PATCH left the record as it was. */
            unchanged?: boolean;
        };
        RecordResults: {
            /** @description One result for each call, in the order of the request. */
            results: components["schemas"]["RecordResult"][];
        };
        /** @description An entry of a feed has a `url`, and an MQTT message has a `topic`. */
        RefusedEntry: {
            cause: string;
            topic?: string;
            url?: string;
        };
        RelatedItem: components["schemas"]["Recommendation"] | components["schemas"]["Withdrawn"];
        /** @description How often one user may receive the same publication: `"once"`, or `{"after_s": n}` for again after n seconds. */
        Repeat: "once" | {
            after_s: number;
        };
        ReportBatch: {
            /** @description The reports. They are applied in order of `at`. Reports with the same time are applied in the order given. */
            reports: components["schemas"]["ReportFields"][];
        };
        /** @description A report of where a user is. Give a `place` or an `alias`, a fix (`lat` and `lon`), or both. Or give `gone`. */
        ReportFields: {
            /** @description The accuracy of the fix. If it is above the space's `max_accuracy_m`, the fix does not move the user. */
            accuracy_m?: components["schemas"]["Amount"];
            /**
             * Format: int64
             * @description Return all the user's notifications after this `seq`, and not only those that the report causes. Not allowed in
             *     a batch.
             */
            after?: number;
            alias?: components["schemas"]["Name"];
            /** @description When the user was at this location. By default, now. */
            at?: components["schemas"]["Moment"];
            /** @description Values to merge into the user's context. A null removes its key. */
            context?: components["schemas"]["Attributes"];
            /** @description Which of the user's devices made the report. A token's own `device` overrides it. */
            device?: components["schemas"]["Name"];
            /** @description The user is no longer anywhere. */
            gone?: boolean;
            /** Format: double */
            lat?: number;
            /**
             * Format: double
             * @description The floor that the fix is on.
             */
            level?: number;
            /** Format: double */
            lon?: number;
            place?: components["schemas"]["Name"];
            /**
             * @description The device has stopped moving, and may stop reporting. The user then stays in place for up to 30 days, or until
             *     a report without `stopped`.
             */
            stopped?: boolean;
            /** @description The user that the report is about. Required in a batch, and not allowed elsewhere. */
            user?: components["schemas"]["Name"];
        };
        /**
         * @description A series of points from one device that were dropped or corrected for the same cause. The details are those of the
         *     last point.
         */
        ReportProblem: {
            /** @description For `vague`: the accuracy of the fix. */
            accuracy_m?: components["schemas"]["Amount"];
            /** @description The time that the device gave for the point. */
            at?: components["schemas"]["Moment"];
            cause: components["schemas"]["ProblemCause"];
            /**
             * Format: int64
             * @description How many points had this problem.
             */
            count: number;
            /** @description The cause, as a sentence for people to read. */
            detail: string;
            /**
             * @description For `jump`: the distance from the previous fix. For `stuck_network`: the distance from the Wi-Fi network's
             *     place.
             */
            distance_m?: components["schemas"]["Amount"];
            first_received_at: components["schemas"]["Moment"];
            /** @description For a wrong clock: the seconds that were added to the point's time. */
            offset_s?: components["schemas"]["Number"];
            outcome: components["schemas"]["ProblemOutcome"];
            received_at: components["schemas"]["Moment"];
            /** @description For a phone app: the id of the token that the device used. */
            token?: components["schemas"]["Name"];
        };
        ReportProblems: {
            /** @description The last 20 problems, newest first. */
            items: components["schemas"]["ReportProblem"][];
        };
        /** @enum {string} */
        ReportStatus: "applied" | "stale" | "vague" | "held" | "outranked";
        Reported: {
            /** @description Some notifications that directly follow `after` have expired. */
            gap?: boolean;
            /**
             * Format: int64
             * @description The last `seq` in the user's inbox after the report was applied.
             */
            last_seq: number;
            /** @description At most 1000 notifications. If the last one's `seq` is below `last_seq`, read the rest from the inbox. */
            notifications: components["schemas"]["Notification"][];
            /** @description The places that the user is now in, sorted by id. */
            places: components["schemas"]["Name"][];
            status: components["schemas"]["ReportStatus"];
        };
        Resend: {
            /**
             * Format: int64
             * @description Resend only the notification with this `seq`. By default, all that were given up.
             */
            seq?: number;
        };
        /** @enum {string} */
        Revision: "changed" | "cancelled";
        /** @description The figures of one revision. A blurred figure is absent if it is under 20. */
        RevisionReport: {
            /** @description The figures count hidden users too, and so are blurred and rounded to 10. */
            approximate?: boolean;
            /** @description The time up to which blurred figures count. */
            as_of?: components["schemas"]["Moment"];
            /** @description The revision is the cancellation. */
            cancelled?: boolean;
            /** Format: int64 */
            notified?: number;
            /** Format: int64 */
            read?: number;
            revised_at: components["schemas"]["Moment"];
            /** Format: int32 */
            revision: number;
            /**
             * Format: int64
             * @description How many of the users a channel has sent it to.
             */
            sent?: number;
        };
        /** @enum {string} */
        Role: "member" | "staff" | "service";
        Schedule: {
            /** @description The time zone of the windows. By default, that of the user who owns the record, or else that of the space. */
            timezone?: components["schemas"]["Zone"];
            windows: components["schemas"]["Window"][];
        };
        /** @enum {string} */
        Screen: "here" | "explore" | "tours" | "map" | "interests" | "feed" | "group" | "inbox";
        /**
         * @description What to return: the items, a count of the items or of the distinct values of `of`, or those values with their
         *     counts.
         */
        Select: {
            /** @description Only these values. */
            among?: unknown[];
            as: components["schemas"]["SelectAs"];
            /** Format: int64 */
            max?: number;
            /**
             * Format: int64
             * @description Only values with at least this count.
             */
            min?: number;
            /** @description The name whose values are counted: an attribute, `pub.places` or `pub.topics`. */
            of?: components["schemas"]["Name"];
            /**
             * Format: int64
             * @description Only this many values with the highest counts, plus any that tie with the last.
             */
            top?: number;
        };
        /** @enum {string} */
        SelectAs: "items" | "count" | "values";
        ServerFrame: {
            body?: Record<string, unknown>;
            error?: components["schemas"]["Problem"];
            /** @description The ETag of the record that the call saved. */
            etag?: string;
            id?: unknown;
            /**
             * Format: int32
             * @description The status that the same call has over HTTP.
             */
            status: number;
            /** @enum {string} */
            type: "reply";
        } | (components["schemas"]["InboxPage"] & {
            /** @enum {string} */
            type: "notifications";
        });
        Share: {
            /** @description Share the user's context and attributes too. */
            context?: boolean;
            expires_at?: components["schemas"]["Moment"];
            groups?: components["schemas"]["Name"][];
            /** @description Share the user's history too, from now on. It can't be combined with `only_in`. */
            history?: boolean;
            id: components["schemas"]["Name"];
            /** @description The share applies only while the user is in these places, and shows only these places and their descendants. */
            only_in?: components["schemas"]["Name"][];
            /** @description True after a restore from a backup. The share shows nothing until it is saved again. */
            paused?: boolean;
            /** @description Share the location with everyone in the space. */
            public: boolean;
            users?: components["schemas"]["Name"][];
        };
        /** @enum {string} */
        ShareEvent: "paused";
        /** @description Who may see where a user is. */
        ShareFields: {
            /** @description Share the user's context and attributes too. */
            context?: boolean;
            expires_at?: components["schemas"]["Moment"];
            groups?: components["schemas"]["Name"][];
            /** @description Share the user's history too, from now on. It can't be combined with `only_in`. */
            history?: boolean;
            /** @description The share applies only while the user is in these places, and shows only these places and their descendants. */
            only_in?: components["schemas"]["Name"][];
            /** @description Share the location with everyone in the space. */
            public?: boolean;
            users?: components["schemas"]["Name"][];
        };
        Site: {
            map_attribution?: string;
            /** @description The URL template for map tiles, with `{z}`, `{x}` and `{y}`. */
            map_tiles?: string;
            /** @description The base URL for links and QR codes. */
            public_url?: string;
        };
        Source: {
            id: components["schemas"]["Name"];
        };
        /** @enum {string} */
        SourceEvent: "stale" | "recovered";
        /** @description The fields of a source. `cap` takes `url`. `mqtt` takes `topic` and `format`, and only a service may save it. */
        SourceFields: {
            /**
             * Format: double
             * @description The time between polls. For `mqtt`, the longest time between two updates of `health`.
             * @default 60
             */
            every_s?: number;
            format?: components["schemas"]["SourceFormat"];
            /** @description Staff and services are notified once polls have failed for this long. By default, three times `every_s`. */
            stale_after_s?: components["schemas"]["Amount"];
            /**
             * @description An MQTT filter on the server's broker, such as `owntracks/{user}/{device}`. `{user}` and `{device}` each match
             *     one level, and say whose position a message is. `{device}` alone is a device's `external_id`.
             */
            topic?: string;
            type: components["schemas"]["SourceType"];
            /** @description An Atom or RSS index of CAP messages, or one message. */
            url?: string;
        };
        /**
         * @description What the messages of an MQTT source hold.
         * @enum {string}
         */
        SourceFormat: "owntracks" | "json";
        SourceHealth: {
            /**
             * Format: int64
             * @description For `mqtt`, how many messages and positions could not be used.
             */
            dropped?: number;
            /**
             * Format: int64
             * @description How many entries the index had when it was last read. For `mqtt`, how many messages have come in all.
             */
            entries: number;
            /** @description Why the last poll failed. */
            error?: string;
            failing_since?: components["schemas"]["Moment"];
            polled_at?: components["schemas"]["Moment"];
            /** @description Up to 20 entries that could not be used. */
            refused: components["schemas"]["RefusedEntry"][];
            status: components["schemas"]["SourceStatus"];
            succeeded_at?: components["schemas"]["Moment"];
        };
        /** @enum {string} */
        SourceStatus: "waiting" | "ok" | "failing" | "stale";
        /** @enum {string} */
        SourceType: "cap" | "mqtt";
        Space: {
            cap_feed?: components["schemas"]["CapFeed"];
            /**
             * Format: double
             * @description A guest who makes no call for this long is deleted.
             * @default 2592000
             */
            guest_idle_s: number;
            /** @description Whether anyone may sign up as a guest. */
            guests: boolean;
            /**
             * Format: double
             * @description The limit on new guests in a minute.
             * @default 300
             */
            guests_per_minute: number;
            id: components["schemas"]["Name"];
            /**
             * @description How long a notification stays in an inbox.
             * @default 604800
             */
            inbox_retention_s: components["schemas"]["Amount"];
            /**
             * @description A fix whose `accuracy_m` is above this does not move the user.
             * @default 500
             */
            max_accuracy_m: components["schemas"]["Amount"];
            /**
             * @description The limit on calls per second for each member. Zero means no limit.
             * @default 50
             */
            member_rate_per_s: components["schemas"]["Amount"];
            /**
             * @description After this long without a report, a user is no longer anywhere.
             * @default 43200
             */
            presence_ttl_s: components["schemas"]["Amount"];
            /** @default open */
            public_posts: components["schemas"]["PublicPosts"];
            /** @description Templates for the text of messages to people, by kind of notification. */
            templates: {
                [key: string]: components["schemas"]["Template"];
            };
            /** @default UTC */
            timezone: components["schemas"]["Zone"];
            topic_rules: components["schemas"]["TopicRule"][];
            /**
             * @description How long users' fixes and visits are kept as history. By default, or with zero, none is kept. A PUT
             *     without it keeps it.
             */
            track_retention_s?: components["schemas"]["Amount"];
            /**
             * @description How long `visit.count` remembers a user's visits to a place, from the last visit.
             * @default 7776000
             */
            visit_retention_s: components["schemas"]["Amount"];
        };
        SpaceFields: {
            cap_feed?: components["schemas"]["CapFeed"];
            /**
             * Format: double
             * @description A guest who makes no call for this long is deleted.
             * @default 2592000
             */
            guest_idle_s?: number;
            /** @description Whether anyone may sign up as a guest. */
            guests?: boolean;
            /**
             * Format: double
             * @description The limit on new guests in a minute.
             * @default 300
             */
            guests_per_minute?: number;
            /**
             * @description How long a notification stays in an inbox.
             * @default 604800
             */
            inbox_retention_s?: components["schemas"]["Amount"];
            /**
             * @description A fix whose `accuracy_m` is above this does not move the user.
             * @default 500
             */
            max_accuracy_m?: components["schemas"]["Amount"];
            /**
             * @description The limit on calls per second for each member. Zero means no limit.
             * @default 50
             */
            member_rate_per_s?: components["schemas"]["Amount"];
            /**
             * @description After this long without a report, a user is no longer anywhere.
             * @default 43200
             */
            presence_ttl_s?: components["schemas"]["Amount"];
            /** @default open */
            public_posts?: components["schemas"]["PublicPosts"];
            /** @description Templates for the text of messages to people, by kind of notification. */
            templates?: {
                [key: string]: components["schemas"]["Template"];
            };
            /** @default UTC */
            timezone?: components["schemas"]["Zone"];
            topic_rules?: components["schemas"]["TopicRule"][];
            /**
             * @description How long users' fixes and visits are kept as history. By default, or with zero, none is kept. A PUT
             *     without it keeps it.
             */
            track_retention_s?: components["schemas"]["Amount"];
            /**
             * @description How long `visit.count` remembers a user's visits to a place, from the last visit.
             * @default 7776000
             */
            visit_retention_s?: components["schemas"]["Amount"];
        };
        SpaceMove: {
            /** Format: double */
            commands_per_s: number;
            from: string;
            space: string;
            to: string;
        };
        SpaceStatus: {
            /** Format: double */
            commands_per_s: number;
            /** @description Why the space is stopped, if it is. */
            error?: string;
            followers: components["schemas"]["FollowerStatus"][];
            id: string;
            /**
             * Format: int64
             * @description The number that identifies the space in NATS and in the log.
             */
            number: number;
            owner?: string;
            /**
             * Format: int64
             * @description The number of the last record in the space's journal.
             */
            seq: number;
        };
        /** @description Where a user stood still, or where a trip starts or ends. */
        Spot: {
            /** Format: double */
            lat: number;
            /** Format: double */
            lon: number;
            /** @description The places that the user was in, sorted by id. */
            places: components["schemas"]["Name"][];
        };
        Step: {
            /** @description When the interval began. */
            at: components["schemas"]["Moment"];
            /** Format: int64 */
            moves: number;
            /** Format: int64 */
            notifications: number;
            /**
             * Format: double
             * @description The median time from a command's arrival until it was on disk.
             */
            p50_ms?: number;
            /** Format: double */
            p99_ms?: number;
        };
        Stop: {
            /**
             * Format: int32
             * @description The number that a visitor keys in. It must name the same publication in all of a space's tours.
             */
            number?: number;
            publication: components["schemas"]["Name"];
        };
        Subscription: {
            /** @description The places to watch. By default, every place. */
            at?: components["schemas"]["At"];
            /** Format: int64 */
            at_least?: number;
            /**
             * @description The ids of the user's channels that get the notifications. They must exist. By default, the channels marked
             *     `default`.
             */
            channels?: components["schemas"]["Name"][];
            /**
             * Format: int64
             * @description How many notifications `max_per` has dropped. Only a GET returns it. For a shared subscription, only services
             *     get it.
             */
            dropped?: number;
            /** @description How long a user must remain in a place to cause a `dwell`. Required if `on` has `dwell`. */
            dwell_s?: components["schemas"]["Amount"];
            expires_at?: components["schemas"]["Moment"];
            /** @description A filter that publications must match, in CQL2 text. For `presence`, a filter on `user.*` and `place.*`. */
            filter?: string;
            /** @description For a shared subscription: the users that it applies to. By default, everyone. */
            for?: components["schemas"]["Who"];
            /** @description How long `holds` must be true before the state begins. By default, 0. */
            for_s?: components["schemas"]["Amount"];
            /** @description Receive what is published in these places or this area, wherever the subscriber is. */
            from?: components["schemas"]["Afar"];
            /** @description The filter on `user.*` that makes the state. */
            holds?: string;
            id: components["schemas"]["Name"];
            /** @description What each notification carries besides the ids, as far as the subscriber may see it. */
            include?: components["schemas"]["Include"][];
            max_per?: components["schemas"]["MaxPer"];
            /**
             * @description The events to notify about. For `presence`: `enter`, `exit`, `dwell` and `cross`, by default the first two. For
             *     `occupancy`: `reached` and `dropped`, by default both. For `state`: `began` and `ended`, by default both.
             */
            on?: components["schemas"]["Event"][];
            /**
             * @description True while a member's subscription to people is paused because it caused too much work.
             *     It resumes by itself.
             */
            paused?: boolean;
            repeat?: components["schemas"]["Repeat"];
            schedule?: components["schemas"]["Schedule"];
            select?: components["schemas"]["Select"];
            /**
             * Format: double
             * @description The minimum score, from 0 to 1. By default 0.15, or 0.25 with embeddings.
             */
            threshold?: number;
            topic?: components["schemas"]["Topics"];
            /** @description Required, except for a shared subscription, which is always `content`. */
            type: components["schemas"]["SubscriptionType"];
            /** @description The subscription is active only while this filter is true. */
            when?: string;
            /** @description The users to watch. By default, everyone whom the subscriber may see. */
            who?: components["schemas"]["Who"];
            /** @description The radius around the subscriber's fix that the subscription covers. */
            within_m?: components["schemas"]["Amount"];
        };
        /**
         * @description The fields of a subscription. Which ones apply depends on `type`. `content` takes `topic`, `filter`, `select`,
         *     `repeat`, and `from` or `within_m`. `presence` takes `at`, `who`, `on`, `dwell_s`, `filter` and `include`.
         *     `occupancy` takes `at`, `who`, `on` and `at_least`. `proximity` takes `who` and `within_m`. `related` takes `topic`,
         *     `filter` and `threshold`. `state` takes `who`, `holds`, `for_s`, `on` and `include`.
         */
        SubscriptionFields: {
            /** @description The places to watch. By default, every place. */
            at?: components["schemas"]["At"];
            /** Format: int64 */
            at_least?: number;
            /**
             * @description The ids of the user's channels that get the notifications. They must exist. By default, the channels marked
             *     `default`.
             */
            channels?: components["schemas"]["Name"][];
            /** @description How long a user must remain in a place to cause a `dwell`. Required if `on` has `dwell`. */
            dwell_s?: components["schemas"]["Amount"];
            expires_at?: components["schemas"]["Moment"];
            /** @description A filter that publications must match, in CQL2 text. For `presence`, a filter on `user.*` and `place.*`. */
            filter?: string;
            /** @description For a shared subscription: the users that it applies to. By default, everyone. */
            for?: components["schemas"]["Who"];
            /** @description How long `holds` must be true before the state begins. By default, 0. */
            for_s?: components["schemas"]["Amount"];
            /** @description Receive what is published in these places or this area, wherever the subscriber is. */
            from?: components["schemas"]["Afar"];
            /** @description The filter on `user.*` that makes the state. */
            holds?: string;
            /** @description What each notification carries besides the ids, as far as the subscriber may see it. */
            include?: components["schemas"]["Include"][];
            max_per?: components["schemas"]["MaxPer"];
            /**
             * @description The events to notify about. For `presence`: `enter`, `exit`, `dwell` and `cross`, by default the first two. For
             *     `occupancy`: `reached` and `dropped`, by default both. For `state`: `began` and `ended`, by default both.
             */
            on?: components["schemas"]["Event"][];
            repeat?: components["schemas"]["Repeat"];
            schedule?: components["schemas"]["Schedule"];
            select?: components["schemas"]["Select"];
            /**
             * Format: double
             * @description The minimum score, from 0 to 1. By default 0.15, or 0.25 with embeddings.
             */
            threshold?: number;
            topic?: components["schemas"]["Topics"];
            /** @description Required, except for a shared subscription, which is always `content`. */
            type?: components["schemas"]["SubscriptionType"];
            /** @description The subscription is active only while this filter is true. */
            when?: string;
            /** @description The users to watch. By default, everyone whom the subscriber may see. */
            who?: components["schemas"]["Who"];
            /** @description The radius around the subscriber's fix that the subscription covers. */
            within_m?: components["schemas"]["Amount"];
        };
        /** @enum {string} */
        SubscriptionType: "content" | "presence" | "occupancy" | "proximity" | "related" | "state";
        /** @description The text of a message. `{name}` is replaced by a value. Text in `[…]` is left out if a value in it is missing. */
        Template: {
            line?: string;
            title?: string;
            /** @description The template in other languages, by language tag. */
            translations?: {
                [key: string]: components["schemas"]["TemplateTranslation"];
            };
        };
        TemplateTranslation: {
            line?: string;
            title?: string;
        };
        TestResult: {
            /** @description Why the test was not sent. */
            error?: string;
            sent: boolean;
        };
        /** @description A fix, with its time. */
        TimedFix: {
            accuracy_m?: components["schemas"]["Amount"];
            at: components["schemas"]["Moment"];
            device?: components["schemas"]["Name"];
            heading_deg?: components["schemas"]["Amount"];
            /** Format: double */
            lat: number;
            level?: components["schemas"]["Number"];
            /** Format: double */
            lon: number;
            /** @description Only in a track, and if the caller may read the user's context. So are `heading_deg` and `device`. */
            speed_mps?: components["schemas"]["Amount"];
        };
        Token: {
            created_at: components["schemas"]["Moment"];
            device?: components["schemas"]["Name"];
            expires_at?: components["schemas"]["Moment"];
            id: components["schemas"]["Name"];
            name?: string;
            scope: components["schemas"]["TokenScope"];
        };
        TokenFields: {
            /** @description The user's device that every report with this token comes from. */
            device?: components["schemas"]["Name"];
            /** @description When the token expires. By default, it lasts until it is revoked. */
            expires_at?: components["schemas"]["Moment"];
            /** @description A name that says what the token is for, such as the device that holds it. */
            name?: string;
            /** @default full */
            scope?: components["schemas"]["TokenScope"];
        };
        /**
         * @description What a token may do. `full`: everything that its user may do. `report`: only report its user's location.
         *     `report_and_friends`: report, and also get the friends' locations in the answer to OwnTracks.
         * @enum {string}
         */
        TokenScope: "full" | "report" | "report_and_friends";
        Topic: {
            /**
             * Format: int64
             * @description How many publications have this topic.
             */
            count: number;
            /** @description When the newest of those publications was created. */
            latest_at: components["schemas"]["Moment"];
            topic: components["schemas"]["Name"];
        };
        /**
         * @description Only staff and these groups may publish to the topics that match the pattern. `alerts/#` and `art/#` are reserved
         *     for staff, unless a rule has exactly that pattern.
         */
        TopicRule: {
            groups: components["schemas"]["Name"][];
            /** @description Every member may publish to these topics. `groups` must then be empty. */
            open?: boolean;
            topic: components["schemas"]["Pattern"];
        };
        /** @description One topic pattern, or a list of them. The default is `#`, which matches every topic. */
        Topics: components["schemas"]["Pattern"] | components["schemas"]["Pattern"][];
        Tour: {
            id: components["schemas"]["Name"];
            /** @description The language of `title` and `text`. */
            language?: components["schemas"]["Language"];
            /** @description The key in `translations` that suits the caller's language. Absent if the original does. */
            reader_language?: components["schemas"]["Language"];
            /** @description The stops, in order. A reader gets only those whose publications they may read. */
            stops: components["schemas"]["Stop"][];
            text?: string;
            title: string;
            /** @description The title and text in other languages, by language tag. */
            translations?: {
                [key: string]: components["schemas"]["TourTranslation"];
            };
        };
        TourFields: {
            /** @description The language of `title` and `text`. */
            language?: components["schemas"]["Language"];
            /** @description The stops, in order. A reader gets only those whose publications they may read. */
            stops: components["schemas"]["Stop"][];
            text?: string;
            title: string;
            /** @description The title and text in other languages, by language tag. */
            translations?: {
                [key: string]: components["schemas"]["TourTranslation"];
            };
        };
        TourStop: {
            item: components["schemas"]["Item"];
            /** Format: int32 */
            number?: number;
        };
        TourStops: {
            /** @description The stops, in order. */
            items: components["schemas"]["TourStop"][];
        };
        TourTranslation: {
            text?: string;
            title?: string;
        };
        /** @description What Traccar posts with `forward.type` `json`. Other fields are ignored. */
        TraccarMessage: {
            /** @description Its `uniqueId` is a device's `external_id`. */
            device: Record<string, unknown>;
            /**
             * @description `latitude`, `longitude`, `valid`, `fixTime`, `deviceTime`, `accuracy`, `speed` in knots, `course`, and
             *     `attributes` with `batteryLevel`, `ignition` and `motion`.
             */
            position: Record<string, unknown>;
        };
        TraccarReceipt: {
            result: components["schemas"]["TraccarResult"];
        };
        /** @enum {string} */
        TraccarResult: "ok" | "dropped" | "unknown_device";
        /** @description A run of fixes that stay close to the first. It is at the mean of those fixes. */
        TrackStop: components["schemas"]["Spot"] & {
            duration_s: components["schemas"]["Amount"];
            from: components["schemas"]["Moment"];
            to: components["schemas"]["Moment"];
        };
        /** @description A publication in another language. A field that is left out is taken from the original. */
        Translation: {
            /** @description These replace the original's, so list its picture again beside this language's audio. */
            attachments?: components["schemas"]["Name"][];
            text?: string;
            title?: string;
        };
        /** @description What lies between two stops, before the first or after the last. */
        Trip: {
            /** @description Along the fixes. */
            distance_m: components["schemas"]["Amount"];
            duration_s: components["schemas"]["Amount"];
            end: components["schemas"]["Spot"];
            from: components["schemas"]["Moment"];
            start: components["schemas"]["Spot"];
            to: components["schemas"]["Moment"];
        };
        Troubled: {
            channel: components["schemas"]["Channel"];
            /**
             * Format: int64
             * @description How many sends were given up and can be resent, counted up to 100.
             */
            given_up: number;
            user: components["schemas"]["Name"];
        };
        UploadedFile: {
            /** @description The `id` from the upload's answer. */
            attachment: components["schemas"]["Name"];
            /** @description The original file's CRC-32 as eight hexadecimal digits, then `-`, then its size in bytes. */
            fingerprint: string;
            /** @description The `media_type` from the upload's answer. */
            media_type: string;
            /** @description The `slot` from the media plan. */
            slot: string;
        };
        UploadedMedia: {
            files: components["schemas"]["UploadedFile"][];
            /** @description The work's id. */
            publication: components["schemas"]["Name"];
        };
        User: {
            /** @description The user's attributes. Filters read them as `me.KEY`, or as `user.attrs.KEY`. */
            attrs: components["schemas"]["Attributes"];
            groups: components["schemas"]["Name"][];
            /** @description The user signed up without an account, and is deleted after a time without calls. */
            guest?: boolean;
            id: components["schemas"]["Name"];
            /** @description The language in which the user gets items and messages, where there is a translation. */
            language?: components["schemas"]["Language"];
            name?: string;
            /** @description Overrides the space's `presence_ttl_s` for this user. */
            presence_ttl_s?: components["schemas"]["Amount"];
            /** @default member */
            role: components["schemas"]["Role"];
            timezone?: components["schemas"]["Zone"];
            /** @description Overrides the space's `track_retention_s` for this user. Zero keeps no history. A PUT without it keeps it. */
            track_retention_s?: components["schemas"]["Amount"];
        };
        UserAddress: {
            id: components["schemas"]["Name"];
            /** Format: double */
            lat?: number;
            /** Format: double */
            lon?: number;
            /** @description What a message calls the address, such as `Home`. By default, its id. */
            name?: string;
            place?: components["schemas"]["Name"];
        };
        UserFields: {
            /** @description The user's attributes. Filters read them as `me.KEY`, or as `user.attrs.KEY`. */
            attrs?: components["schemas"]["Attributes"];
            groups?: components["schemas"]["Name"][];
            /** @description The language in which the user gets items and messages, where there is a translation. */
            language?: components["schemas"]["Language"];
            name?: string;
            /** @description Overrides the space's `presence_ttl_s` for this user. */
            presence_ttl_s?: components["schemas"]["Amount"];
            /** @default member */
            role?: components["schemas"]["Role"];
            timezone?: components["schemas"]["Zone"];
            /** @description Overrides the space's `track_retention_s` for this user. Zero keeps no history. A PUT without it keeps it. */
            track_retention_s?: components["schemas"]["Amount"];
        };
        UserLocation: {
            accuracy_m?: components["schemas"]["Amount"];
            /** @description The time of the last report that was applied. */
            at?: components["schemas"]["Moment"];
            /** @description The user's attributes, on the same terms. */
            attrs?: components["schemas"]["Attributes"];
            /** @description Only with `include=context`, and if the caller may read it. */
            context?: components["schemas"]["Attributes"];
            /** @description The distance from the `lat` and `lon` that were asked for. */
            distance_m?: components["schemas"]["Amount"];
            /** @description Only in the live stream, in place of a location: the user is now hidden, nowhere or deleted. */
            gone?: boolean;
            /**
             * Format: double
             * @description Absent if the user has no current fix.
             */
            lat?: number;
            level?: components["schemas"]["Number"];
            /** Format: double */
            lon?: number;
            /** @description The places in which the caller may see the user, sorted by id. */
            places?: components["schemas"]["Name"][];
            /** @description With `include=context`, for the user and for services: how long the user has stayed within 100 m. */
            still_s?: components["schemas"]["Amount"];
            user: components["schemas"]["Name"];
        };
        ValueCount: {
            /**
             * Format: int64
             * @description How many publications have this value.
             */
            count: number;
            /** @description The attributes of the value's entity, if it has one. */
            entity?: components["schemas"]["Attributes"];
            /** @description A string, a number or a boolean. */
            value: unknown;
        };
        Verdict: {
            /** @description The reason, as a sentence for people to read. */
            detail: string;
            /** @description The subscription's id. The id of a shared subscription starts with `@`. */
            id: string;
            /** @description Whether every condition holds now. */
            matches: boolean;
            /** @description The part of a `filter`, `when` or `where` that does not hold, if the caller may read it. */
            part?: string;
            /** @description The place in which the subscription receives the publication. */
            place?: components["schemas"]["Name"];
            /** @description The first condition that fails. If none fails, the reason why the publication is not delivered now. */
            reason: components["schemas"]["Reason"];
            /** @description The value of each name in `part`. */
            values?: Record<string, unknown>;
        };
        Verification: {
            /** @description The code that was sent to the address. Leave it out to have a new code sent. */
            code?: string;
        };
        /** @description The part of one visit that lies in the time that was asked for. */
        Visit: {
            duration_s: components["schemas"]["Amount"];
            from: components["schemas"]["Moment"];
            kind?: components["schemas"]["Name"];
            /** @description The user fell silent, and `to` is their last report. */
            lost?: boolean;
            /** @description The place's name and kind, as they were when the visit ended. */
            name?: string;
            /** @description The user is still there, and `to` is now. */
            ongoing?: boolean;
            place: components["schemas"]["Name"];
            to: components["schemas"]["Moment"];
            user: components["schemas"]["Name"];
        };
        /** @description Selects users by id, or by group. Give either `users` or `group`. */
        Who: {
            group?: components["schemas"]["Name"];
            users?: components["schemas"]["Name"][];
        };
        /**
         * @description A period of a day, which includes `from` but not `to`. A window that passes midnight belongs to the day on which it
         *     starts.
         */
        Window: {
            /** @description The days on which the window starts. By default, every day. */
            days?: components["schemas"]["Day"][];
            /** @default 00:00 */
            from?: string;
            /**
             * @description When the window ends. A time at or before `from` means the next day.
             * @default 24:00
             */
            to?: string;
        };
        /** @description A publication that was deleted, or whose audience no longer includes the reader. */
        Withdrawn: {
            id?: components["schemas"]["Name"];
            withdrawn: boolean;
        };
        /** @description An IANA time zone, such as `Europe/Berlin`. */
        Zone: string;
        ListSpacesQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        GetAppManifestResult: {
            [key: string]: unknown;
        };
        GetAttachmentQuery: {
            /**
             * @description Which version of the file to get. Only an image has a `thumb`.
             * @enum {string}
             */
            size?: "full" | "thumb";
        };
        ListAuditQuery: {
            /** @description Only entries about the user with this id, including deleted users who had it. */
            user?: string;
            /**
             * Format: date-time
             * @description Only entries from this time on.
             */
            since?: string;
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListBansQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListEntitiesQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListEntitiesOfQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListTroubledQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListFlagsQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListGroupsQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        PlanCollectionQuery: {
            /** @description The column that holds the ids, if it has an unusual name. The other `_from` parameters work the same way. */
            id_from?: string;
            room_from?: string;
            title_from?: string;
            artists_from?: string;
            date_from?: string;
            text_from?: string;
            /** @description Maps any field to a column, as `FIELD=COLUMN`, one on each line. Use a dot to name a nested value. */
            column?: string;
            /** @description Columns to copy to attributes, as `NAME=COLUMN`, one on each line. */
            attr?: string;
            /** @description Rooms that are open to the public but would otherwise be held back, one on each line. */
            on_view?: string;
            /** @description Rooms that mean "not on view", one on each line. */
            off_view?: string;
            /** @description The collection's name. Use it to keep several collections apart in one space. */
            name?: string;
            /** @description The sheet to read, if the workbook has several. */
            sheet?: string;
            /** @description The file's text encoding. Set it if the plan's `read_as` shows the wrong one. */
            encoding?: string;
            /** @description The language of the titles and texts, such as `en`. Columns such as `title_fr` are translations. */
            language?: string;
            /** @description Remove the works of earlier imports that are no longer on view in this file. */
            prune?: boolean;
        };
        PlanMediaQuery: {
            /** @description The column that holds the ids, if it has an unusual name. The other `_from` parameters work the same way. */
            id_from?: string;
            room_from?: string;
            title_from?: string;
            artists_from?: string;
            date_from?: string;
            text_from?: string;
            /** @description Maps any field to a column, as `FIELD=COLUMN`, one on each line. Use a dot to name a nested value. */
            column?: string;
            /** @description Columns to copy to attributes, as `NAME=COLUMN`, one on each line. */
            attr?: string;
            /** @description Rooms that are open to the public but would otherwise be held back, one on each line. */
            on_view?: string;
            /** @description Rooms that mean "not on view", one on each line. */
            off_view?: string;
            /** @description The collection's name. Use it to keep several collections apart in one space. */
            name?: string;
            /** @description The sheet to read, if the workbook has several. */
            sheet?: string;
            /** @description The file's text encoding. Set it if the plan's `read_as` shows the wrong one. */
            encoding?: string;
            /** @description The language of the titles and texts, such as `en`. Columns such as `title_fr` are translations. */
            language?: string;
            /** @description Remove the works of earlier imports that are no longer on view in this file. */
            prune?: boolean;
        };
        PlanPlacesQuery: {
            /** @description The file's name, which is used only in messages. */
            file_name?: string;
            /** @description The property or column that holds the ids. The other `_from` parameters work the same way. */
            id_from?: string;
            name_from?: string;
            kind_from?: string;
            parent_from?: string;
            level_from?: string;
            radius_from?: string;
            lat_from?: string;
            lon_from?: string;
            /** @description A prefix to add to every id. */
            id_prefix?: string;
            /** @description The place's id, if the file holds only one place. */
            id?: string;
            /** @description The name to give every place. */
            name?: string;
            /** @description The kind to give every place. */
            kind?: string;
            /** @description The parent to give every place that has none. */
            parent?: string;
            /**
             * Format: double
             * @description The floor level to give every place.
             */
            level?: number;
            /**
             * Format: double
             * @description The radius to give every point and line that has none.
             */
            radius_m?: number;
            /** @description Properties to keep as attributes even though they have the name of a field, one on each line. */
            attr?: string;
            /** @description The sheet to read, if the workbook has several. */
            sheet?: string;
            /** @description The file's text encoding. Set it if the plan's `read_as` shows the wrong one. */
            encoding?: string;
            /** @description Create the parents that are in neither the file nor the space. */
            create_parents?: boolean;
            /** @description Merge polygons that have the same id into one place. */
            merge?: boolean;
            /**
             * Format: double
             * @description The `settle_s` to give every place that has none.
             */
            settle_s?: number;
            /**
             * Format: double
             * @description The `exit_margin_m` to give every place that has none.
             */
            exit_margin_m?: number;
            /**
             * Format: date-time
             * @description The `expires_at` to give every place that has none.
             */
            expires_at?: string;
            /** @description Show the places to every member. With no choice of audience, only staff and services see the new places. */
            public?: boolean;
            /** @description Show the places to these users, one on each line. */
            to_user?: string;
            /** @description Show the places to these groups, one on each line. */
            to_group?: string;
            /** @description Show each place to the user whose id is in this property. */
            to_user_from?: string;
            /** @description The name of the set that the places belong to. It is stored in their attribute `imported_as`. */
            set?: string;
            /** @description Delete the places of the `set` that are no longer in the file. */
            prune?: boolean;
        };
        PlanUsersQuery: {
            /** @description The column that holds the ids, if it has an unusual name. */
            id_from?: string;
            /** @description Maps any field to a column, as `FIELD=COLUMN`, one on each line. */
            column?: string;
            /** @description Columns to keep as attributes even though they have the name of a field, one on each line. */
            attr?: string;
            /** @description Columns whose attributes are numbers, and not text, one on each line. */
            number?: string;
            /** @description Groups to put every user in, besides their others, one on each line. */
            group?: string;
            /** @description Let the file make services, and change the role of a service. */
            allow_services?: boolean;
            /** @description The sheet to read, if the workbook has several. */
            sheet?: string;
            /** @description The file's text encoding. Set it if the plan's `read_as` shows the wrong one. */
            encoding?: string;
        };
        ListLocationsQuery: {
            /** @description Only the members of this group. */
            group?: string;
            /**
             * Format: double
             * @description With `lon`: list the users who have a fix, nearest to this point first.
             */
            lat?: number;
            /** Format: double */
            lon?: number;
            /**
             * Format: double
             * @description Only those within this distance of `lat` and `lon`.
             */
            within_m?: number;
            /** @description Only those whose fix is in this box: `WEST,SOUTH,EAST,NORTH`. */
            bbox?: string;
            /** @description Only those of whom this filter on `user.*` is true. */
            filter?: string;
            /**
             * Format: double
             * @description Only those whose `at` is no older than this.
             */
            max_age_s?: number;
            /** @description With `context`, each item has the user's `context`, `attrs` and `still_s`, if the caller may read them. */
            include?: string;
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListPlacesQuery: {
            /** @description Only places of this kind. */
            kind?: string;
            /**
             * Format: double
             * @description With `lon`: list only places that have a shape, nearest to this point first.
             */
            lat?: number;
            /** Format: double */
            lon?: number;
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListPublicationsQuery: {
            /** @description Only publications that are held, or only those that are not. */
            held?: boolean;
            /** @description Only standing publications, or only the others. */
            standing?: boolean;
            /** @description Only publications that have expired or were cancelled, or only the others. */
            ended?: boolean;
            /**
             * @description Sort by urgency, not by id: those that have not ended by priority and then by their last change, and then the
             *     others by their end. The latest come first.
             */
            urgent_first?: boolean;
            /** @description Only publications by this user, or by the caller with `me`. Another user's anonymous ones are left out. */
            author?: string;
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        DeletePublicationQuery: {
            /**
             * @description Notify the users who received the publication as an item and are still in its audience. The publication must
             *     have `track` on.
             */
            notify?: boolean;
        };
        PatchPublicationQuery: {
            /**
             * @description Notify the users who received the publication as an item and are still in its audience. The publication must
             *     have `track` on.
             */
            notify?: boolean;
        };
        PutPublicationQuery: {
            /**
             * @description Notify the users who received the publication as an item and are still in its audience. The publication must
             *     have `track` on.
             */
            notify?: boolean;
        };
        ListCommentsQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListDeliveriesQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        DeleteFeedbackQuery: {
            /** @description The user whose rating this is. Only a service may name another user. By default, the caller. */
            user?: string;
        };
        GetRelatedQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 10.
             */
            limit?: number;
            /** @description Only publications with a topic that matches this pattern. */
            topic?: string;
            /** @description Only publications that match this filter, in CQL2 text. */
            filter?: string;
            /** @description Only publications in this place or its descendants. */
            place?: string;
            /**
             * Format: float
             * @description From 0, the default, to 1. A higher value prefers items that differ from each other over the most similar ones.
             */
            variety?: number;
        };
        ListSourcesQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListPlaceStatsQuery: {
            /** @description Only periods that start at this time or later. A date means its first moment in the space's time zone. */
            from?: string;
            /** @description Only periods that start before this time. A date is included whole. */
            to?: string;
            /**
             * @description One row for each place in each `hour`, each `day` (the default), or the whole `range`.
             * @enum {string}
             */
            by?: "hour" | "day" | "range";
            /** @description Only this place. */
            place?: string;
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListSharedQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListTopicsQuery: {
            /** @description Only topics that contain this text, ignoring case. */
            q?: string;
            /** @description Only topics that match this pattern, such as `photos/#`. */
            topic?: string;
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListToursQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListUsersQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListAddressesQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListChannelsQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListFailuresQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListDevicesQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        GetFeedQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        GetInboxQuery: {
            /**
             * Format: int64
             * @description The last `seq` that the reader has. By default, 0.
             */
            after?: number;
            /**
             * Format: int64
             * @description The `order` of the notification that `after` names. If you send it, a restore from a backup is always detected.
             */
            order?: number;
            /**
             * Format: int64
             * @description The most notifications to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /**
             * Format: double
             * @description If there is no notification, wait this many seconds for one. A value above 300 counts as 300.
             */
            wait_s?: number;
        };
        ListLinksQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        GetLocationQuery: {
            /**
             * Format: date-time
             * @description Give the last fix at or before this time, from the user's history.
             */
            at?: string;
        };
        GetRecommendationsQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 10.
             */
            limit?: number;
            /** @description Only publications with a topic that matches this pattern. */
            topic?: string;
            /** @description Only publications that match this filter, in CQL2 text. */
            filter?: string;
            /** @description Only publications in this place or its descendants. */
            place?: string;
            /**
             * Format: float
             * @description From 0, the default, to 1. A higher value prefers items that differ from each other over the most similar ones.
             */
            variety?: number;
        };
        ListSharesQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListStatesQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListStopsQuery: {
            /** @description A time, or a date in the space's time zone. By default, the start of the history. */
            from?: string;
            /** @description A time, or a date that is included whole. By default, now. */
            to?: string;
            /**
             * Format: double
             * @description A stop's fixes lie within this distance of its first. By default, 100.
             */
            radius_m?: number;
            /**
             * Format: double
             * @description A stop lasts at least this long, from its first fix to its last. By default, 300.
             */
            min_duration_s?: number;
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100. Only for JSON.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        DownloadStopsQuery: {
            /** @description `csv` for the whole range as a file. */
            format: string;
            /** @description A time, or a date in the space's time zone. By default, the start of the history. */
            from?: string;
            /** @description A time, or a date that is included whole. By default, now. */
            to?: string;
            /**
             * Format: double
             * @description A stop's fixes lie within this distance of its first. By default, 100.
             */
            radius_m?: number;
            /**
             * Format: double
             * @description A stop lasts at least this long, from its first fix to its last. By default, 300.
             */
            min_duration_s?: number;
        };
        ListSubscriptionsQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        ListTokensQuery: {
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        GetTrackQuery: {
            /** @description A time, or a date in the space's time zone. By default, the start of the history. */
            from?: string;
            /** @description A time, or a date that is included whole. By default, now. */
            to?: string;
            /** @description Only this device's fixes. By default, those of whichever device was highest at each moment. */
            device?: string;
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100. Only for JSON.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        DownloadTrackQuery: {
            /** @description `gpx`, `geojson` or `csv` for the whole range as a file. */
            format: string;
            /** @description A time, or a date in the space's time zone. By default, the start of the history. */
            from?: string;
            /** @description A time, or a date that is included whole. By default, now. */
            to?: string;
            /** @description Only this device's fixes. By default, those of whichever device was highest at each moment. */
            device?: string;
        };
        ListTripsQuery: {
            /** @description A time, or a date in the space's time zone. By default, the start of the history. */
            from?: string;
            /** @description A time, or a date that is included whole. By default, now. */
            to?: string;
            /**
             * Format: double
             * @description A stop's fixes lie within this distance of its first. By default, 100.
             */
            radius_m?: number;
            /**
             * Format: double
             * @description A stop lasts at least this long, from its first fix to its last. By default, 300.
             */
            min_duration_s?: number;
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100. Only for JSON.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        DownloadTripsQuery: {
            /** @description `csv` for the whole range as a file. */
            format: string;
            /** @description A time, or a date in the space's time zone. By default, the start of the history. */
            from?: string;
            /** @description A time, or a date that is included whole. By default, now. */
            to?: string;
            /**
             * Format: double
             * @description A stop's fixes lie within this distance of its first. By default, 100.
             */
            radius_m?: number;
            /**
             * Format: double
             * @description A stop lasts at least this long, from its first fix to its last. By default, 300.
             */
            min_duration_s?: number;
        };
        ListVisitsQuery: {
            /** @description A time, or a date in the space's time zone. By default, the start of the history. */
            from?: string;
            /** @description A time, or a date that is included whole. By default, now. */
            to?: string;
            /** @description Only this user's visits. */
            user?: string;
            /** @description Only those of the members of this group. */
            group?: string;
            /** @description Only those to this place. */
            place?: string;
            /** @description Only those to places of this kind. */
            kind?: string;
            /**
             * Format: double
             * @description Leaves out visits that ended sooner than this, such as a van's that drove past.
             */
            min_duration_s?: number;
            /**
             * Format: int64
             * @description The most items to return: 1 to 1000. By default, 100. Only for JSON.
             */
            limit?: number;
            /** @description The `cursor` of the previous page. */
            cursor?: string;
        };
        DownloadVisitsQuery: {
            /** @description `csv` for the whole range as a file. */
            format: string;
            /** @description A time, or a date in the space's time zone. By default, the start of the history. */
            from?: string;
            /** @description A time, or a date that is included whole. By default, now. */
            to?: string;
            /** @description Only this user's visits. */
            user?: string;
            /** @description Only those of the members of this group. */
            group?: string;
            /** @description Only those to this place. */
            place?: string;
            /** @description Only those to places of this kind. */
            kind?: string;
            /**
             * Format: double
             * @description Leaves out visits that ended sooner than this, such as a van's that drove past.
             */
            min_duration_s?: number;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}

export type Activity = components["schemas"]["Activity"];
export type AddressFields = components["schemas"]["AddressFields"];
export type Afar = components["schemas"]["Afar"];
export type AlertInForce = components["schemas"]["AlertInForce"];
export type AlertsInForce = components["schemas"]["AlertsInForce"];
export type AllClearFields = components["schemas"]["AllClearFields"];
export type AllClearTranslation = components["schemas"]["AllClearTranslation"];
export type Amount = components["schemas"]["Amount"];
export type AppSettings = components["schemas"]["AppSettings"];
export type Area = components["schemas"]["Area"];
export type At = components["schemas"]["At"];
export type Attachment = components["schemas"]["Attachment"];
export type AttachmentsPlan = components["schemas"]["AttachmentsPlan"];
export type Attributes = components["schemas"]["Attributes"];
export type Audience = components["schemas"]["Audience"];
export type AuditAction = components["schemas"]["AuditAction"];
export type AuditEntry = components["schemas"]["AuditEntry"];
export type BadRow = components["schemas"]["BadRow"];
export type Ban = components["schemas"]["Ban"];
export type BanFields = components["schemas"]["BanFields"];
export type BatchResult = components["schemas"]["BatchResult"];
export type BatchResults = components["schemas"]["BatchResults"];
export type Blocks = components["schemas"]["Blocks"];
export type Cancellation = components["schemas"]["Cancellation"];
export type CapAction = components["schemas"]["CapAction"];
export type CapFeed = components["schemas"]["CapFeed"];
export type CapOutcome = components["schemas"]["CapOutcome"];
export type Cause = components["schemas"]["Cause"];
export type Channel = components["schemas"]["Channel"];
export type ChannelDelivery = components["schemas"]["ChannelDelivery"];
export type ChannelFields = components["schemas"]["ChannelFields"];
export type ChannelOutcome = components["schemas"]["ChannelOutcome"];
export type ChannelType = components["schemas"]["ChannelType"];
export type ChannelTypes = components["schemas"]["ChannelTypes"];
export type ClientFrame = components["schemas"]["ClientFrame"];
export type ClusterStatus = components["schemas"]["ClusterStatus"];
export type Comment = components["schemas"]["Comment"];
export type CommentFields = components["schemas"]["CommentFields"];
export type Day = components["schemas"]["Day"];
export type Delivery = components["schemas"]["Delivery"];
export type DeliveryReport = components["schemas"]["DeliveryReport"];
export type Destination = components["schemas"]["Destination"];
export type Device = components["schemas"]["Device"];
export type DeviceFields = components["schemas"]["DeviceFields"];
export type Entity = components["schemas"]["Entity"];
export type EntityFields = components["schemas"]["EntityFields"];
export type Event = components["schemas"]["Event"];
export type Explanation = components["schemas"]["Explanation"];
export type Failure = components["schemas"]["Failure"];
export type Feedback = components["schemas"]["Feedback"];
export type Flag = components["schemas"]["Flag"];
export type FlagFields = components["schemas"]["FlagFields"];
export type FolderFile = components["schemas"]["FolderFile"];
export type FollowerStatus = components["schemas"]["FollowerStatus"];
export type Found = components["schemas"]["Found"];
export type Geometry = components["schemas"]["Geometry"];
export type Group = components["schemas"]["Group"];
export type GroupEvent = components["schemas"]["GroupEvent"];
export type GroupFields = components["schemas"]["GroupFields"];
export type GroupMember = components["schemas"]["GroupMember"];
export type GuestFields = components["schemas"]["GuestFields"];
export type Health = components["schemas"]["Health"];
export type HeldRoom = components["schemas"]["HeldRoom"];
export type HeldState = components["schemas"]["HeldState"];
export type ImportPlan = components["schemas"]["ImportPlan"];
export type InboxPage = components["schemas"]["InboxPage"];
export type Include = components["schemas"]["Include"];
export type Invitation = components["schemas"]["Invitation"];
export type InvitationFields = components["schemas"]["InvitationFields"];
export type Item = components["schemas"]["Item"];
export type Joining = components["schemas"]["Joining"];
export type JwtFields = components["schemas"]["JwtFields"];
export type Keys = components["schemas"]["Keys"];
export type Language = components["schemas"]["Language"];
export type LanguageFields = components["schemas"]["LanguageFields"];
export type Link = components["schemas"]["Link"];
export type LinkFields = components["schemas"]["LinkFields"];
export type LinkView = components["schemas"]["LinkView"];
export type Listed = components["schemas"]["Listed"];
export type ListedItem = components["schemas"]["ListedItem"];
export type Location = components["schemas"]["Location"];
export type MaxPer = components["schemas"]["MaxPer"];
export type MediaFolder = components["schemas"]["MediaFolder"];
export type MediaPlan = components["schemas"]["MediaPlan"];
export type MergePatch = components["schemas"]["MergePatch"];
export type Moment = components["schemas"]["Moment"];
export type Moves = components["schemas"]["Moves"];
export type Name = components["schemas"]["Name"];
export type Nearness = components["schemas"]["Nearness"];
export type NewGuest = components["schemas"]["NewGuest"];
export type NewInvitation = components["schemas"]["NewInvitation"];
export type NewLink = components["schemas"]["NewLink"];
export type NewToken = components["schemas"]["NewToken"];
export type News = components["schemas"]["News"];
export type NodeCondition = components["schemas"]["NodeCondition"];
export type NodeDuty = components["schemas"]["NodeDuty"];
export type NodeStatus = components["schemas"]["NodeStatus"];
export type Nothing = components["schemas"]["Nothing"];
export type Notification = components["schemas"]["Notification"];
export type Number = components["schemas"]["Number"];
export type Occupants = components["schemas"]["Occupants"];
export type Op = components["schemas"]["Op"];
export type Outcomes = components["schemas"]["Outcomes"];
export type OverlandBatch = components["schemas"]["OverlandBatch"];
export type OverlandReceipt = components["schemas"]["OverlandReceipt"];
export type OwnTracksFriend = components["schemas"]["OwnTracksFriend"];
export type OwnTracksMessage = components["schemas"]["OwnTracksMessage"];
export type Pattern = components["schemas"]["Pattern"];
export type Place = components["schemas"]["Place"];
export type PlaceDetails = components["schemas"]["PlaceDetails"];
export type PlaceFields = components["schemas"]["PlaceFields"];
export type PlaceTranslation = components["schemas"]["PlaceTranslation"];
export type PlaceVisits = components["schemas"]["PlaceVisits"];
export type PlannedCall = components["schemas"]["PlannedCall"];
export type PlannedFile = components["schemas"]["PlannedFile"];
export type PlannedMedia = components["schemas"]["PlannedMedia"];
export type PlannedMethod = components["schemas"]["PlannedMethod"];
export type PolledSource = components["schemas"]["PolledSource"];
export type Priority = components["schemas"]["Priority"];
export type Problem = components["schemas"]["Problem"];
export type ProblemCause = components["schemas"]["ProblemCause"];
export type ProblemOutcome = components["schemas"]["ProblemOutcome"];
export type Profile = components["schemas"]["Profile"];
export type ProfileTerm = components["schemas"]["ProfileTerm"];
export type PublicPosts = components["schemas"]["PublicPosts"];
export type Publication = components["schemas"]["Publication"];
export type PublicationFields = components["schemas"]["PublicationFields"];
export type PushKeys = components["schemas"]["PushKeys"];
export type QueryFields = components["schemas"]["QueryFields"];
export type Question = components["schemas"]["Question"];
export type Reach = components["schemas"]["Reach"];
export type ReachQuestion = components["schemas"]["ReachQuestion"];
export type ReadMark = components["schemas"]["ReadMark"];
export type Reason = components["schemas"]["Reason"];
export type RebalanceFields = components["schemas"]["RebalanceFields"];
export type Recommendation = components["schemas"]["Recommendation"];
export type Recommendations = components["schemas"]["Recommendations"];
export type RecordBatch = components["schemas"]["RecordBatch"];
export type RecordCall = components["schemas"]["RecordCall"];
export type RecordResult = components["schemas"]["RecordResult"];
export type RecordResults = components["schemas"]["RecordResults"];
export type RefusedEntry = components["schemas"]["RefusedEntry"];
export type RelatedItem = components["schemas"]["RelatedItem"];
export type Repeat = components["schemas"]["Repeat"];
export type ReportBatch = components["schemas"]["ReportBatch"];
export type ReportFields = components["schemas"]["ReportFields"];
export type ReportProblem = components["schemas"]["ReportProblem"];
export type ReportProblems = components["schemas"]["ReportProblems"];
export type ReportStatus = components["schemas"]["ReportStatus"];
export type Reported = components["schemas"]["Reported"];
export type Resend = components["schemas"]["Resend"];
export type Revision = components["schemas"]["Revision"];
export type RevisionReport = components["schemas"]["RevisionReport"];
export type Role = components["schemas"]["Role"];
export type Schedule = components["schemas"]["Schedule"];
export type Screen = components["schemas"]["Screen"];
export type Select = components["schemas"]["Select"];
export type SelectAs = components["schemas"]["SelectAs"];
export type ServerFrame = components["schemas"]["ServerFrame"];
export type Share = components["schemas"]["Share"];
export type ShareEvent = components["schemas"]["ShareEvent"];
export type ShareFields = components["schemas"]["ShareFields"];
export type Site = components["schemas"]["Site"];
export type Source = components["schemas"]["Source"];
export type SourceEvent = components["schemas"]["SourceEvent"];
export type SourceFields = components["schemas"]["SourceFields"];
export type SourceFormat = components["schemas"]["SourceFormat"];
export type SourceHealth = components["schemas"]["SourceHealth"];
export type SourceStatus = components["schemas"]["SourceStatus"];
export type SourceType = components["schemas"]["SourceType"];
export type Space = components["schemas"]["Space"];
export type SpaceFields = components["schemas"]["SpaceFields"];
export type SpaceMove = components["schemas"]["SpaceMove"];
export type SpaceStatus = components["schemas"]["SpaceStatus"];
export type Spot = components["schemas"]["Spot"];
export type Step = components["schemas"]["Step"];
export type Stop = components["schemas"]["Stop"];
export type Subscription = components["schemas"]["Subscription"];
export type SubscriptionFields = components["schemas"]["SubscriptionFields"];
export type SubscriptionType = components["schemas"]["SubscriptionType"];
export type Template = components["schemas"]["Template"];
export type TemplateTranslation = components["schemas"]["TemplateTranslation"];
export type TestResult = components["schemas"]["TestResult"];
export type TimedFix = components["schemas"]["TimedFix"];
export type Token = components["schemas"]["Token"];
export type TokenFields = components["schemas"]["TokenFields"];
export type TokenScope = components["schemas"]["TokenScope"];
export type Topic = components["schemas"]["Topic"];
export type TopicRule = components["schemas"]["TopicRule"];
export type Topics = components["schemas"]["Topics"];
export type Tour = components["schemas"]["Tour"];
export type TourFields = components["schemas"]["TourFields"];
export type TourStop = components["schemas"]["TourStop"];
export type TourStops = components["schemas"]["TourStops"];
export type TourTranslation = components["schemas"]["TourTranslation"];
export type TraccarMessage = components["schemas"]["TraccarMessage"];
export type TraccarReceipt = components["schemas"]["TraccarReceipt"];
export type TraccarResult = components["schemas"]["TraccarResult"];
export type TrackStop = components["schemas"]["TrackStop"];
export type Translation = components["schemas"]["Translation"];
export type Trip = components["schemas"]["Trip"];
export type Troubled = components["schemas"]["Troubled"];
export type UploadedFile = components["schemas"]["UploadedFile"];
export type UploadedMedia = components["schemas"]["UploadedMedia"];
export type User = components["schemas"]["User"];
export type UserAddress = components["schemas"]["UserAddress"];
export type UserFields = components["schemas"]["UserFields"];
export type UserLocation = components["schemas"]["UserLocation"];
export type ValueCount = components["schemas"]["ValueCount"];
export type Verdict = components["schemas"]["Verdict"];
export type Verification = components["schemas"]["Verification"];
export type Visit = components["schemas"]["Visit"];
export type Who = components["schemas"]["Who"];
export type Window = components["schemas"]["Window"];
export type Withdrawn = components["schemas"]["Withdrawn"];
export type Zone = components["schemas"]["Zone"];
export type ListSpacesQuery = components["schemas"]["ListSpacesQuery"];
export type GetAppManifestResult = components["schemas"]["GetAppManifestResult"];
export type GetAttachmentQuery = components["schemas"]["GetAttachmentQuery"];
export type ListAuditQuery = components["schemas"]["ListAuditQuery"];
export type ListBansQuery = components["schemas"]["ListBansQuery"];
export type ListEntitiesQuery = components["schemas"]["ListEntitiesQuery"];
export type ListEntitiesOfQuery = components["schemas"]["ListEntitiesOfQuery"];
export type ListTroubledQuery = components["schemas"]["ListTroubledQuery"];
export type ListFlagsQuery = components["schemas"]["ListFlagsQuery"];
export type ListGroupsQuery = components["schemas"]["ListGroupsQuery"];
export type PlanCollectionQuery = components["schemas"]["PlanCollectionQuery"];
export type PlanMediaQuery = components["schemas"]["PlanMediaQuery"];
export type PlanPlacesQuery = components["schemas"]["PlanPlacesQuery"];
export type PlanUsersQuery = components["schemas"]["PlanUsersQuery"];
export type ListLocationsQuery = components["schemas"]["ListLocationsQuery"];
export type ListPlacesQuery = components["schemas"]["ListPlacesQuery"];
export type ListPublicationsQuery = components["schemas"]["ListPublicationsQuery"];
export type DeletePublicationQuery = components["schemas"]["DeletePublicationQuery"];
export type PatchPublicationQuery = components["schemas"]["PatchPublicationQuery"];
export type PutPublicationQuery = components["schemas"]["PutPublicationQuery"];
export type ListCommentsQuery = components["schemas"]["ListCommentsQuery"];
export type ListDeliveriesQuery = components["schemas"]["ListDeliveriesQuery"];
export type DeleteFeedbackQuery = components["schemas"]["DeleteFeedbackQuery"];
export type GetRelatedQuery = components["schemas"]["GetRelatedQuery"];
export type ListSourcesQuery = components["schemas"]["ListSourcesQuery"];
export type ListPlaceStatsQuery = components["schemas"]["ListPlaceStatsQuery"];
export type ListSharedQuery = components["schemas"]["ListSharedQuery"];
export type ListTopicsQuery = components["schemas"]["ListTopicsQuery"];
export type ListToursQuery = components["schemas"]["ListToursQuery"];
export type ListUsersQuery = components["schemas"]["ListUsersQuery"];
export type ListAddressesQuery = components["schemas"]["ListAddressesQuery"];
export type ListChannelsQuery = components["schemas"]["ListChannelsQuery"];
export type ListFailuresQuery = components["schemas"]["ListFailuresQuery"];
export type ListDevicesQuery = components["schemas"]["ListDevicesQuery"];
export type GetFeedQuery = components["schemas"]["GetFeedQuery"];
export type GetInboxQuery = components["schemas"]["GetInboxQuery"];
export type ListLinksQuery = components["schemas"]["ListLinksQuery"];
export type GetLocationQuery = components["schemas"]["GetLocationQuery"];
export type GetRecommendationsQuery = components["schemas"]["GetRecommendationsQuery"];
export type ListSharesQuery = components["schemas"]["ListSharesQuery"];
export type ListStatesQuery = components["schemas"]["ListStatesQuery"];
export type ListStopsQuery = components["schemas"]["ListStopsQuery"];
export type DownloadStopsQuery = components["schemas"]["DownloadStopsQuery"];
export type ListSubscriptionsQuery = components["schemas"]["ListSubscriptionsQuery"];
export type ListTokensQuery = components["schemas"]["ListTokensQuery"];
export type GetTrackQuery = components["schemas"]["GetTrackQuery"];
export type DownloadTrackQuery = components["schemas"]["DownloadTrackQuery"];
export type ListTripsQuery = components["schemas"]["ListTripsQuery"];
export type DownloadTripsQuery = components["schemas"]["DownloadTripsQuery"];
export type ListVisitsQuery = components["schemas"]["ListVisitsQuery"];
export type DownloadVisitsQuery = components["schemas"]["DownloadVisitsQuery"];
