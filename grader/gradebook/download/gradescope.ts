// Gradescope's export has a folder `submission_<number>` for each hand-in, and one file that says who sent each.
import { parse } from 'yaml';
import { readHandInTime } from '../../course/course-time.ts';
import { decodeWhole } from '../../course/decode.ts';
import { UsageError } from '../../model/errors.ts';
import { type Entry, reasonOf, shownPath } from './entry.ts';
import type { Parcel, Sender } from './sender.ts';

export const METADATA = 'submission_metadata.yml';

const FOLDER = /^submission_\d+$/;

/** Every test's output of every attempt, which is most of the file. */
const RESULTS = /^ {2}:(results|history):.*\n( {2}[ -].*\n| *\n)*/gm;

type Submitter = Readonly<Partial<Record<':name' | ':sid' | ':email', string>>>;
type Metadata = Readonly<Record<string, { ':submitters'?: Submitter[]; ':created_at'?: string } | undefined>>;

/** Gives each such folder its senders and its time. */
export async function withSubmitters(parcels: readonly Parcel[], file: Entry | undefined): Promise<Parcel[]> {
  const folderOf = ({ senders }: Parcel): string => senders[0]?.student ?? '';
  if (!file && !parcels.every((parcel) => FOLDER.test(folderOf(parcel)))) return [...parcels];
  const metadata = file ? await readMetadata(file) : {};
  return parcels.map((parcel) => {
    const folder = folderOf(parcel);
    if (!FOLDER.test(folder)) return parcel;
    const { ':submitters': submitters, ':created_at': created } = metadata[folder] ?? {};
    const senders = Array.isArray(submitters) ? submitters.flatMap(senderOf) : [];
    const unknown = `Gradescope's ${METADATA} does not say who handed in ${folder}. Export the submissions again, with names.`;
    const fail = (message: string): never => {
      throw new UsageError(`${METADATA}, ${folder}: ${message}`);
    };
    return {
      ...parcel,
      senders: senders.length > 0 ? senders : [{ student: folder, unknown }],
      ...(created && { time: readHandInTime(String(created), 'UTC', fail) }),
    };
  });
}

async function readMetadata(file: Entry): Promise<Metadata> {
  try {
    if (file.type !== 'file') throw new Error('it is not a file');
    const text = decodeWhole(await file.read(), shownPath(file)).replace(RESULTS, '');
    // An id such as 007 must stay text.
    return parse(text, { schema: 'failsafe', logLevel: 'error' }) ?? {};
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const [reason] = reasonOf(error).split('\n');
    throw new UsageError(`Gradescope's ${shownPath(file)} cannot be read (${reason}). Export the submissions again.`);
  }
}

function senderOf(submitter: Submitter | undefined): Sender[] {
  const text = (key: keyof Submitter): string => String(submitter?.[key] ?? '').normalize();
  const [name, aliases] = [text(':name'), [text(':sid'), text(':email')].filter(Boolean)];
  const student = name || aliases.at(-1);
  return student ? [{ student, aliases, ...(name && { name }) }] : [];
}
