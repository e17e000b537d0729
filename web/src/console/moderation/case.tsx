// One post or comment in the queue, with what staff can do about it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Comment, type ETag, type Flag, hasStatus, ifMissing, type Publication } from "waypost";
import { Confirm, Opener } from "../../ui/dialog";
import { Button } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { Await } from "../../ui/states";
import { counted, nameOfItem, plain, when } from "../format";
import { FullPicture, kindOfFile, Player, Thumbnail } from "../media";
import { nameOfLanguage } from "../records/languages";
import { UserName } from "../records/user-picker";
import { api } from "../session";
import { ItemSummary, isWork } from "../works";

export interface Case {
  publication: string;
  comment?: Comment | undefined;
  flags: Flag[];
  isHeld: boolean;
}

interface CaseProps extends Case {
  nameOfPlace: (id: string) => string;
  onChange: () => void;
}

export function CaseCard({ publication: id, comment, flags, isHeld, nameOfPlace, onChange }: CaseProps): JSX.Element {
  // The post is loaded with its ETag and not refreshed, so an approval covers only what staff have seen.
  const loaded = useLoad(async () => {
    const etag: ETag = {};
    return { post: await api().getPublication(id, { etag }), etag };
  });
  const [isChanged, setChanged] = useState(false);
  const dismiss = (): Promise<unknown> => Promise.all(flags.map((flag) => api().dismissFlag(flag.id).catch(ifMissing)));
  const remove = (): Promise<void> =>
    (comment ? api().deleteComment(id, comment.id) : api().deletePublication(id)).catch(ifMissing).then(onChange);
  const ban = (): Promise<void> =>
    api()
      .banUser(comment ? { user: comment.user } : { author_of: id })
      .then(remove);
  const approve = async (etag: ETag): Promise<void> => {
    try {
      await api().approvePublication(id, { etag });
    } catch (error) {
      if (!hasStatus(error, 412)) throw error;
      setChanged(true);
      return loaded.reload();
    }
    await dismiss();
    onChange();
  };

  const card = ({ post, etag }: { post: Publication; etag: ETag }): JSX.Element => {
    const noun = comment ? "comment" : isWork(post) ? "work" : "post";
    const hasWriter = comment ? !!comment.user : noun === "post" && (post.anonymous || !!post.source);
    const facts = [when(comment?.at ?? post.created_at), plain(post.places?.map(nameOfPlace)), plain(post.topics)];
    return (
      <article class="card stack case" aria-label={nameOfItem(comment ?? post)}>
        <div class="tags">
          {isHeld && <span class="tag">Waits for approval</span>}
          {flags.length > 0 && <span class="tag bad">{counted(flags.length, "report")}</span>}
          <span class="meta">
            A {noun} by{" "}
            {!comment && post.anonymous ? (
              "an unnamed visitor"
            ) : (
              <UserName id={comment ? comment.user : post.source?.id} />
            )}
            {facts.filter(Boolean).map((fact) => ` · ${fact}`)}
          </span>
        </div>
        {isChanged && (
          <p class="notice" role="alert">
            Its author has just changed it. Read it again before you approve it.
          </p>
        )}
        {comment ? (
          <>
            <p class="prose" dir="auto">
              {comment.text}
            </p>
            <div class="context">
              <ItemSummary item={post} note="The comment is on this" />
            </div>
          </>
        ) : (
          <Post post={post} />
        )}
        {flags.length > 0 && (
          <ul class="context" aria-label="Reports">
            {flags.map(({ id, by, at, reason }) => (
              <li key={id}>
                {reason ? <q dir="auto">{reason}</q> : "No reason given"}{" "}
                <span class="meta">
                  <UserName id={by} />, {when(at)}
                </span>
              </li>
            ))}
          </ul>
        )}
        <div class="buttons">
          {isHeld ? (
            <Button class="primary" onClick={() => approve(etag)}>
              Approve
            </Button>
          ) : (
            <Button onClick={() => dismiss().then(onChange)}>Dismiss</Button>
          )}
          <Confirm
            label="Remove"
            question={`Remove this ${noun}?`}
            consequence="It is erased, and withdrawn from every inbox. That can't be undone."
            onConfirm={remove}
          />
          {hasWriter && (
            <Confirm
              label="Remove and ban"
              question={`Remove this ${noun}, and ban its writer?`}
              consequence="They can still use the guide and get alerts, but can't post, comment or report until you lift the ban."
              onConfirm={ban}
            />
          )}
        </div>
      </article>
    );
  };
  return <Await of={loaded}>{card}</Await>;
}

/** Everything that a reader could get, in every language. */
function Post({ post }: { post: Publication }): JSX.Element {
  const texts = ({ title, text }: Pick<Publication, "title" | "text">): JSX.Element => (
    <>
      {title && <h3 dir="auto">{title}</h3>}
      {text && (
        <p class="prose" dir="auto">
          {text}
        </p>
      )}
    </>
  );
  return (
    <>
      {texts(post)}
      {Object.entries(post.translations ?? {}).map(([language, translation]) => (
        <div key={language}>
          <p class="meta">In {nameOfLanguage(language)}</p>
          {texts(translation)}
        </div>
      ))}
      {!isWork(post) && Object.keys(post.attrs).length > 0 && <p class="meta">{plain(post.attrs)}</p>}
      {post.media && (
        <div class="buttons">
          {post.media.map((file, index) =>
            kindOfFile(file) === "Picture" ? (
              <Opener
                key={file.id}
                class="picture"
                name={`Enlarge picture ${index + 1}`}
                title="Picture"
                label={<Thumbnail id={file.id} />}
              >
                {() => <FullPicture id={file.id} />}
              </Opener>
            ) : (
              <div key={file.id} class="buttons">
                {kindOfFile(file)} <Player file={file} />
              </div>
            ),
          )}
        </div>
      )}
    </>
  );
}
