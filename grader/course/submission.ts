import { basename } from 'node:path';
import { type Content, decodeText, findBadByte, notUtf8, sha256 } from './decode.ts';
import type { Language, Submission } from './exercise.ts';
import { readUpTo } from './files.ts';
import { formatSize, MAX_SUBMISSION_BYTES } from './limits.ts';
import { tidyCode, withoutComments } from './tidy.ts';

/** How RTF, PDF and a zip, such as a .docx, begin. */
const DOCUMENT = /^(\{\\rtf|%PDF-|PK\p{Cc})/u;

export function readSubmission(file: string): Submission {
  return submissionFrom(basename(file), readUpTo(file, MAX_SUBMISSION_BYTES));
}

/** Takes a file as people save it. One that cannot be an answer is still a submission, with a `problem`. */
export function submissionFrom(file: string, content: Content): Submission {
  const tooLarge = Buffer.byteLength(content) > MAX_SUBMISSION_BYTES;
  const decoded = tooLarge ? '' : decodeText(content);
  const language = languageOf(file) ?? languageIn(decoded);
  const text = tidyCode(decoded, language);
  const submission = { file, language, text, sha256: sha256(content) };
  const refuse = (code: string, message: string): Submission => ({
    ...submission,
    text: '',
    problem: { code, message },
  });

  if (tooLarge) {
    const limit = formatSize(MAX_SUBMISSION_BYTES);
    return refuse('submission-too-large', `${file} is over the limit of ${limit}. Hand in only your answer.`);
  }
  if (DOCUMENT.test(text)) {
    return refuse('not-text', `${file} is not plain text. Save it from a code editor, not a word processor.`);
  }
  const place = findBadByte(content, text) && findBadByte(content, withoutComments(text, language));
  if (place) return { ...submission, unreadable: { message: notUtf8(file, place), place } };
  return text.trim() === '' ? refuse('empty-submission', `${file} is empty. Write your answer in it.`) : submission;
}

/** For a file whose name does not tell. */
function languageIn(text: string): Language {
  if (/^[ \t]*export\s+default\b/m.test(text)) return 'ts';
  const predicts = /^[ \t]*\d+\b/m.test(text) && /\+I ?[([]/.test(text) && !/\bselect\b/i.test(text);
  return predicts ? 'changelog' : 'sql';
}

/** By a file's name: `Answer (1).SQL` and `submission.sql.txt` are SQL. */
export function languageOf(file: string): Language | undefined {
  const extension = /\.(sql|ts|changelog)(?: ?\(\d+\))?(?:\.txt)?$/i.exec(file)?.[1];
  return extension?.toLowerCase() as Language | undefined;
}

/** The name in lower case, without its extensions and a browser's copy number. */
export function stemOf(file: string): string {
  return file
    .toLowerCase()
    .replace(/(\.(sql|ts|changelog)( ?\(\d+\))?)+(\.txt)?$/, '')
    .replace(/ ?\(\d+\)$/, '');
}
