// Finds each sender on the roster: exactly, or not at all.

import { UsageError } from '../../model/errors.ts';
import { allOf } from '../../model/words.ts';
import { inOrder } from '../find-class.ts';
import type { HandIn, Member } from '../student.ts';
import { canBeNameOf, type Directory } from './directory.ts';
import type { Enrolment, Roster } from './roster.ts';

/** Gives each member the roster's login, id, name and group, and adds those who sent nothing. */
export function enrol(senders: readonly Member[], { file, list }: Roster): { members: Member[]; strangers: Member[] } {
  const own = new Map<Enrolment, Member>();
  const shared = new Map<Enrolment, HandIn[]>();
  const strangers: Member[] = [];
  const sharesIds = senders.some(({ lmsId }) => list.withId(lmsId).length > 0);
  for (const sender of senders) {
    const group = groupNamedBy(sender, list);
    for (const enrolment of group) shared.set(enrolment, [...(shared.get(enrolment) ?? []), ...sender.handIns]);
    // Canvas gives a group's hand-in the id of one member.
    const [member] = list.withId(sender.lmsId);
    if (group.length > 0 && member && !group.includes(member)) {
      throw new UsageError(
        `${file}:${member.line}: Canvas has this student in the group ${sender.student}. Put them in it here too.`,
      );
    }
    if (group.length > 0) continue;

    const enrolment = enrolmentOf(sender, list, sharesIds);
    const twin = enrolment && own.get(enrolment);
    if (twin) {
      const names = [twin, sender].map(({ folder, student }) => folder ?? student);
      throw new UsageError(`${file}:${enrolment.line}: this row fits both ${allOf(names)}. Take one out of the class.`);
    }
    if (enrolment) own.set(enrolment, sender);
    // Somebody on the roster would seem to have handed in nothing.
    else if (sender.unknown) throw new UsageError(sender.unknown);
    else strangers.push(sender);
  }
  const enrolled = list.people.map((enrolment): Member => {
    const { login, id, name, group } = enrolment;
    const { unknown: _, ...sender } = own.get(enrolment) ?? { student: name || id, handIns: [] };
    const handIns = [...sender.handIns, ...(shared.get(enrolment) ?? [])];
    return {
      ...(id && { lmsId: id }),
      ...sender,
      ...(login && { student: login }),
      ...(name && { name }),
      ...(group && { group }),
      handIns,
    };
  });
  return { members: inOrder([...enrolled, ...strangers]), strangers };
}

function groupNamedBy({ student, name }: Member, list: Directory<Enrolment>): Enrolment[] {
  const isPerson =
    name !== undefined || [list.withLogin(student), list.withName(student), list.withId(student)].flat().length > 0;
  return isPerson ? [] : list.inGroup(student);
}

/** By the surest sign that fits exactly one row. `sharesIds` is set where the roster has the download's kind of id. */
function enrolmentOf(sender: Member, list: Directory<Enrolment>, sharesIds: boolean): Enrolment | undefined {
  const { student, folder, lmsId, participantId, aliases = [] } = sender;
  // A clone's name is a login, and only that.
  const named = folder === undefined ? list.withName(sender.name ?? student) : [];
  // An id of another kind may be somebody else's by chance.
  const withId = (id: string | undefined): Enrolment[] =>
    list.withId(id).filter((enrolment) => named.length === 0 || named.includes(enrolment));
  const isBlind = /^participant( \(\d+\))?$/i.test(student);
  const signs = [
    withId(lmsId),
    list.withLogin(folder),
    ...aliases.flatMap((alias) => [withId(alias), list.withLogin(alias)]),
    list.withLogin(student),
    list.withId(student),
    named,
    withId(participantId).filter(
      ({ name }) => isBlind || (name === '' ? looksLikePerson(student) : canBeNameOf(student, name)),
    ),
  ];
  const isOther = ({ id }: Enrolment): boolean => sharesIds && lmsId !== undefined && id !== '' && id !== lmsId;
  return signs.find((fitting) => fitting.length === 1 && !fitting.some(isOther))?.[0];
}

/** Without the roster's names, only this tells a participant's number from the id of a Moodle group such as `Team 2`. */
function looksLikePerson(name: string): boolean {
  const bare = name.replace(/ \(\d+\)$/, '');
  return / |[^\p{Script=Latin}\p{P}]/u.test(bare) && !/\d|\b(team|gro?up\w*|pair)\b/i.test(bare);
}
