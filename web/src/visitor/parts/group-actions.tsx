// Removing a member and ending a group's invitations, on the Group screen and in the inbox.

import type { JSX } from "preact";
import { type Group, ifMissing } from "waypost";
import { Confirm } from "../../ui/dialog";
import { groupName, groups, nameOf } from "../state/groups";
import { api, myId } from "../state/session";
import { words } from "../words";

const say = words.group;

/** Only the group's maker gets it. */
export function RemoveMember({ group, user }: { group: Group; user: string }): JSX.Element | null {
  if (group.maker !== myId() || user === myId() || !group.members.some(({ id }) => id === user)) return null;
  const who = nameOf(user);
  return (
    <Confirm
      label={say.remove}
      name={say.removeWho({ who })}
      question={say.removeQuestion({ who, group: groupName(group.id) })}
      consequence={say.removeWarning}
      onConfirm={() => api().removeMember(group.id, user).catch(ifMissing).then(groups.reload)}
    />
  );
}

/** The maker ends every invitation, and another member their own. */
function endable({ maker, invitations }: Group): Group["invitations"] {
  return invitations.filter(({ from }) => [maker, from].includes(myId()));
}

export function EndLink({ group }: { group: Group }): JSX.Element | null {
  const end = async (): Promise<void> => {
    // It asks the server, since a member may have made another invitation just now.
    for (const { id } of endable(await api().getGroup(group.id))) await api().disinvite(group.id, id).catch(ifMissing);
    await groups.reload();
  };
  if (endable(group).length === 0) return null;
  return (
    <Confirm label={say.endLink} question={say.endLinkQuestion} consequence={say.endLinkWarning} onConfirm={end} />
  );
}
