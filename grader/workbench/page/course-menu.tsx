import { Fragment, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useFollow } from '../../report/html/view/scroll.ts';
import { pointsOf } from '../../report/outcomes.ts';
import type { CourseInfo, Progress } from '../api.ts';

/** An exercise that could not be graded is there, as undefined. */
export type CourseProgress = Readonly<Record<string, Progress | undefined>>;

interface Props extends Pick<CourseInfo, 'exercises'> {
  readonly current: string | undefined;
  readonly progress: CourseProgress;
}

/** The exercises in the order of study. On a narrow screen they fold away behind a button. */
export function CourseMenu({ exercises, current, progress }: Props): VNode {
  const [open, setOpen] = useState(false);
  const passed = exercises.filter(({ id }) => progress[id]?.status === 'passed').length;
  const known = exercises.every(({ id }) => id in progress);
  const menu = useFollow<HTMLElement>('[aria-current]', `${current} ${open}`);
  return (
    <nav ref={menu} class="menu" aria-label="Exercises">
      <button type="button" class="skip" onClick={() => document.querySelector<HTMLElement>('.cm-content')?.focus()}>
        Skip to the editor
      </button>
      <header>
        <b class="brand">rowkind</b>
        <span class="quiet">{known ? `${passed} of ${exercises.length} passed` : 'checking…'}</span>
        <button type="button" class="fold" aria-expanded={open} onClick={() => setOpen(!open)}>
          Exercises
        </button>
      </header>
      <progress max={exercises.length} value={passed} aria-hidden="true" />
      <div class={open ? 'links open' : 'links'}>
        {exercises.map(({ id, title, assignment }, index) => {
          const own = progress[id];
          const done = own?.status === 'passed';
          return (
            <Fragment key={id}>
              {assignment !== exercises[index - 1]?.assignment && <h2>{assignment ?? 'More exercises'}</h2>}
              <a
                href={`#${encodeURIComponent(id)}`}
                title={title}
                aria-current={id === current ? 'page' : undefined}
                onClick={() => setOpen(false)}
              >
                <span class={done ? 'tick done' : 'tick'} role="img" aria-label={done ? 'passed' : 'not passed'}>
                  {done && '✓'}
                </span>
                <span class="name">{id}</span>
                {own && !done && own.score !== 0 && <small class="quiet">{pointsOf(own)}</small>}
              </a>
            </Fragment>
          );
        })}
      </div>
    </nav>
  );
}
