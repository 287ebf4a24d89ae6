import { indexBy } from '../../model/arrays.ts';
import { looseName } from '../sheet.ts';

/** Somebody in a roster or in an LMS's sheet. What the list does not give is empty. */
export interface Person {
  readonly line: number;
  readonly id: string;
  readonly name: string;
  /** Logins, e-mail addresses and ids of other systems. */
  readonly logins: readonly string[];
  readonly group: string;
}

/** Finds people in one list. Each method gives all who fit, so that the caller can tell a match from a guess. */
export class Directory<P extends Person = Person> {
  readonly people: readonly P[];
  readonly #byId: Map<string, P[]>;
  readonly #byLogin: Map<string, P[]>;
  readonly #byMailbox: Map<string, P[]>;
  readonly #byName: Map<string, P[]>;
  readonly #byTurnedName: Map<string, P[]>;
  readonly #byGroup: Map<string, P[]>;

  constructor(people: readonly P[]) {
    this.people = people;
    this.#byId = indexBy(people, ({ id }) => [id.toLowerCase()]);
    this.#byLogin = indexBy(people, ({ logins }) => logins.map((login) => login.toLowerCase()));
    this.#byMailbox = indexBy(people, ({ logins }) => logins.map((login) => login.toLowerCase().replace(/@.*/, '')));
    this.#byName = indexBy(people, ({ name }) => [looseName(name)]);
    this.#byTurnedName = indexBy(people, ({ name }) => turnsOf(name));
    this.#byGroup = indexBy(people, ({ group }) => [looseName(group)]);
  }

  withId(id: string = ''): P[] {
    return this.#byId.get(id.toLowerCase()) ?? [];
  }

  /** `ann` is also `ann@example.edu`, but never `jo-ann` or `a-n-n`. */
  withLogin(login: string = ''): P[] {
    return this.#byLogin.get(login.toLowerCase()) ?? this.#byMailbox.get(login.toLowerCase()) ?? [];
  }

  /** Canvas's `doejane` is `Doe, Jane`, or failing that `Jane Doe`. */
  withName(name: string = ''): P[] {
    return this.#byName.get(looseName(name)) ?? this.#byTurnedName.get(looseName(name)) ?? [];
  }

  inGroup(group: string = ''): P[] {
    return this.#byGroup.get(looseName(group)) ?? [];
  }
}

/**
 * Whether a name in a download can be this person's, whose id it carries. An LMS may add a login or a middle name, and
 * unzipping may garble each letter that is not ASCII.
 */
export function canBeNameOf(shown: string, name: string): boolean {
  const spellings: ((text: string) => string)[] = [
    (text) => text.normalize('NFD').replace(/\p{M}/gu, ''),
    (text) => text.replace(/[^\0-\x7f]/g, ''),
  ];
  return spellings.some((spell) => {
    const [own, other] = [wordsOf(spell(shown)), wordsOf(spell(name))];
    const [fewer, more] = own.length < other.length ? [own, other] : [other, own];
    if (fewer.length === 0) return more.length === 0;
    return (
      turnsOf(spell(name)).includes(own.join('')) || (fewer.length > 1 && fewer.every((word) => more.includes(word)))
    );
  });
}

function wordsOf(name: string): string[] {
  return name
    .split(/[\s,_-]+/)
    .map(looseName)
    .filter(Boolean);
}

/** The name with each of its words first. */
function turnsOf(name: string): string[] {
  const words = wordsOf(name);
  return words.map((_, index) => [...words.slice(index), ...words.slice(0, index)].join(''));
}
