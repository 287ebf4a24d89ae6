import { type Context, createContext, Fragment, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { shellWord } from '../../../model/shell-word.ts';

/** Where the answer on show is, if a command would not find it by itself. */
export const SubmissionPath: Context<string | undefined> = createContext<string | undefined>(undefined);

/** A message, with what stands in backquotes as code, and so too a `grade` command on a line of its own. */
export function Prose({ text }: { text: string }): VNode {
  const parts = text
    .split(/(?<=^ +)((?:npx )?grade .*)/m)
    .map((part, index) => (
      <Fragment key={index}>
        {index % 2 ? (
          <Command command={part} />
        ) : (
          part.split(/`([^`\n]+)`/).map((piece, at) => (at % 2 ? <code key={at}>{piece}</code> : piece))
        )}
      </Fragment>
    ));
  return <>{parts}</>;
}

export function Command({ command }: { command: string }): VNode {
  const path = useContext(SubmissionPath);
  const flag = path && !command.includes(' --submission ') ? ` --submission ${shellWord(path)}` : '';
  return <code class="command">{command + flag}</code>;
}
