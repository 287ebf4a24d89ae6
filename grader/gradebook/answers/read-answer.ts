// Decides whether a file is an answer. A .sql, .ts or .changelog file is one by its name, and other text by its content.
import { decodeText } from '../../course/decode.ts';
import type { Submission } from '../../course/exercise.ts';
import { MAX_SUBMISSION_BYTES } from '../../course/limits.ts';
import { languageOf, submissionFrom } from '../../course/submission.ts';
import { withoutComments } from '../../course/tidy.ts';
import { UsageError } from '../../model/errors.ts';
import { reasonOf } from '../download/entry.ts';
import type { Placed } from './place.ts';

export interface NoAnswer {
  readonly reason: string;
  /** Whether it is likely to hold one. Notes and pictures are not, and so mean nothing beside an answer. */
  readonly likely: boolean;
}

export type Content = { readonly submission: Submission } | NoAnswer;

const DOCUMENT = /\.(pdf|docx?|odt|rtf|pages|pptx?|xlsx?|ipynb|html?|png|jpe?g|gif|heic|webp|bmp|tiff?|svg|mp4|mov)$/i;

const QUERY =
  /^[\s(]*(select\b[\s\S]*\bfrom\b|(with\s+\S+\s*(as\s*)?\(|(create|drop|execute|use)\s+(temporary|or|table|view|function|statement|insert|catalog)\b|insert\s+into\b|set\s+\S+\s*=)[\s\S]*\bselect\b)/i;
const OPERATOR = /^\s*(import|export|const|let|var|type|interface|function|class|enum)\b/;

const NOTES: NoAnswer = { reason: 'It is not an answer in SQL or TypeScript, saved as plain text.', likely: false };

export function isDocument({ name, typed }: Placed): boolean {
  return !typed && DOCUMENT.test(name);
}

/** Nothing, for a text box that was left empty. */
export async function readAnswer(file: Placed): Promise<Content | undefined> {
  const { entry, name, typed } = file;
  if (entry.type === 'unreadable') return { reason: entry.reason, likely: entry.sealed === true };
  const isCode = languageOf(name) !== undefined;
  if (entry.type !== 'file' || isDocument(file) || (!isCode && entry.size > MAX_SUBMISSION_BYTES)) {
    return NOTES;
  }
  try {
    // A file past the limit is refused by its size alone, so it is never unpacked.
    const bytes = entry.size > MAX_SUBMISSION_BYTES ? Buffer.alloc(MAX_SUBMISSION_BYTES + 1) : await entry.read();
    const submission = submissionFrom(name, typed ? await typedText(bytes) : bytes);
    if (typed && submission.problem?.code === 'empty-submission') return undefined;
    if (submission.problem?.code === 'not-text') return NOTES;
    return isCode || looksLikeCode(submission) ? { submission } : NOTES;
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return { reason: `It cannot be read (${reasonOf(error)}).`, likely: true };
  }
}

/** Prose with a query in it is left to a person: as an answer, it would be a syntax error and a zero. */
function looksLikeCode({ text, language }: Submission): boolean {
  if (language === 'changelog') return true;
  return (language === 'sql' ? QUERY : OPERATOR).test(withoutComments(text, language).trim());
}

/** What was typed into Moodle's online text or Canvas's text entry. Where it has code blocks, only those. */
async function typedText(page: Buffer): Promise<string> {
  const { convert } = await import('html-to-text');
  const line = { leadingLineBreaks: 1, trailingLineBreaks: 1 };
  // A line break in the page ends a comment, but one after a paragraph would count twice.
  const html = decodeText(page).replace(/(<\/(?:p|div)>|<br ?\/?>)\n+/gi, '$1');
  return convert(html, {
    wordwrap: false,
    preserveNewlines: true,
    baseElements: { selectors: [/<pre\b/i.test(html) ? 'pre' : 'body'] },
    limits: { maxDepth: 100 },
    selectors: [
      // Canvas puts the assignment and the student's name above the text.
      ...['title', 'img', 'h1', 'h2', 'h3', 'h4'].map((selector) => ({ selector, format: 'skip' })),
      ...['p', 'pre'].map((selector) => ({ selector, options: line })),
      { selector: 'blockquote', format: 'block' },
      { selector: 'a', options: { ignoreHref: true } },
    ],
  });
}
