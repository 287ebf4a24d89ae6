// Finds each student's row in an LMS's sheet. Nobody is guessed.

import { indexBy } from '../../model/arrays.ts';
import { UsageError } from '../../model/errors.ts';
import { allOf } from '../../model/words.ts';
import { listed } from '../listed.ts';
import { canBeNameOf, type Directory } from '../people/directory.ts';
import { looseName } from '../sheet.ts';
import type { Member } from '../student.ts';
import type { Gradebook, Seat } from './gradebook.ts';

type Seating = Pick<Member, 'seat' | 'noSeat'>;

/**
 * A folder from Moodle has a participant's name and id, or a group's, and the two kinds of id overlap. So the worksheet
 * must agree with both. A group becomes its members.
 */
export function seatParticipants(senders: readonly Member[], { lms, seats }: Gradebook): Member[] {
  return senders.flatMap((sender): Member[] => {
    const { participantId, handIns } = sender;
    if (lms !== 'moodle' || participantId === undefined) return [sender];
    const shown = sender.student.replace(` (${participantId})`, '');
    const [seat] = seats.withId(participantId);
    // With blind marking, the folder is named like the row's identifier.
    const ownNames = [seat?.name, ...(seat?.logins ?? []).map((login) => login.replace(/\d+$/, ''))];
    if (seat && ownNames.some((name) => name && looseName(name) === looseName(shown))) return [{ ...sender, seat }];

    const group = seats.inGroup(shown);
    if (group.length > 0)
      return group.map((mate) => ({ ...memberAt(mate), participantId: mate.id, group: mate.group, handIns }));
    if (seat?.name && canBeNameOf(shown, seat.name)) return [{ ...sender, seat }];
    const found = seat ? `has the id of line ${seat.line}, but not its name` : `(id ${participantId}) has no row`;
    return [{ ...sender, noSeat: `${shown} ${found}. If it is a group, give --roster a group column` }];
  });
}

/** Seats the rest by id or, failing that, by login or name. `others` are in the sheet alone. */
export function seatAll(members: readonly Member[], { lms, seats }: Gradebook): { seated: Member[]; others: Member[] } {
  // Where a roster has Moodle's user ids, any that is also a participant's number is so by chance.
  const isForeign = members.some(({ lmsId, seat }) => lmsId !== undefined && seat !== undefined && lmsId !== seat.id);
  const sharesIds = !isForeign && members.some(({ lmsId }) => seats.withId(lmsId).length > 0);
  const seated = members.map((member): Member => {
    if (member.seat ?? member.noSeat) return member;
    const found = seatOf(member, seats, sharesIds);
    return { ...member, ...found, ...(lms === 'moodle' && found.seat && { participantId: found.seat.id }) };
  });
  const taken = new Set(seated.map(({ seat }) => seat));
  return { seated, others: seats.people.filter((seat) => !taken.has(seat)).map(memberAt) };
}

/** Each of these has a grade to enter, so each needs a row of their own. */
export function requireSeats(members: readonly Member[], { sheet }: Gradebook): void {
  const shared = [...indexBy(members, ({ seat }) => (seat ? [String(seat.line)] : []))].filter(
    ([, own]) => own.length > 1,
  );
  const problems = [
    ...members.flatMap(({ noSeat }) => noSeat ?? []),
    ...shared.map(([line, own]) => `${allOf(own.map(({ student }) => student))} both fit line ${line}`),
  ];
  if (problems.length === 0) return;
  throw new UsageError(
    `No gradebook was written, because ${sheet.file} does not have one row for each student:\n${listed(problems)}\n` +
      'Give their ids with --roster, download the sheet again, or take their files out of the class.',
  );
}

function memberAt(seat: Seat): Member {
  return { student: seat.name || seat.id, ...(seat.name && { name: seat.name }), seat, handIns: [] };
}

/** `sharesIds` is set where the members' ids are of the sheet's kind. */
function seatOf(member: Member, seats: Directory<Seat>, sharesIds: boolean): Seating {
  const { student, name, lmsId, folder, aliases = [], unknown } = member;
  if (unknown) return { noSeat: unknown };
  // A roster's id may be a student number or an e-mail address.
  const byId = [sharesIds ? seats.withId(lmsId) : [], seats.withLogin(lmsId)];
  const byLogin = [...aliases, student].map((login) => seats.withLogin(login));
  const named = seats.withName(name ?? (folder === undefined && lmsId === undefined ? student : undefined));
  const signs = lmsId !== undefined && sharesIds ? byId : [...byId, ...byLogin, seats.withId(student), named];
  const [seat, rival] = signs.find((fitting) => fitting.length > 0) ?? [];
  if (!seat) return { noSeat: `${student}${lmsId === undefined ? '' : ` (id ${lmsId})`} has no row` };
  if (rival) return { noSeat: `${student} fits both line ${seat.line} and line ${rival.line}` };
  // An id from the wrong list may be another student's by chance.
  if (named.length > 0 && !named.includes(seat) && !canBeNameOf(name ?? student, seat.name)) {
    return { noSeat: `${student} has the id of line ${seat.line}, but another line's name` };
  }
  return { seat };
}
