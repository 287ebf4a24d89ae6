// The workbench's page.
import { render, type VNode } from 'preact';
import { useCallback, useEffect, useState } from 'preact/hooks';
import type { CourseInfo, Progress } from '../api.ts';
import { CourseMenu, type CourseProgress } from './course-menu.tsx';
import { ExercisePage } from './exercise-page.tsx';
import { ProblemNote } from './notices.tsx';
import { exercisePath, request, useAsked } from './requests.ts';
import { hasUnsavedEdits } from './synced.ts';

function App(): VNode {
  const { reply: course, problem } = useAsked<CourseInfo>('/course');
  return course ? <Course course={course} /> : <ProblemNote problem={problem} />;
}

function Course({ course }: { course: CourseInfo }): VNode {
  const { exercises, start, functions } = course;
  const [hash, setHash] = useState(location.hash);
  const [progress, setProgress] = useState<CourseProgress>({});
  const onProgress = useCallback((id: string, one: Progress) => setProgress((all) => ({ ...all, [id]: one })), []);
  const named = exercises.find(({ id }) => `#${encodeURIComponent(id)}` === hash)?.id ?? start;
  // Left to itself, it opens at the first exercise that is not passed.
  const [next, setNext] = useState<string>();
  const id = named ?? next;

  useEffect(() => {
    addEventListener('hashchange', () => setHash(location.hash));
    (async () => {
      for (const exercise of exercises) {
        const { reply } = await request<Progress>('GET', exercisePath(exercise.id, 'progress')).catch(() => ({
          reply: undefined,
        }));
        // What the editor has reported meanwhile is newer.
        setProgress((all) => ({ [exercise.id]: reply, ...all }));
        if (reply?.status !== 'passed' || exercise === exercises.at(-1)) setNext((first) => first ?? exercise.id);
      }
    })();
  }, [exercises]);

  const following = exercises[exercises.findIndex((one) => one.id === id) + 1];
  return (
    <>
      <CourseMenu exercises={exercises} current={id} progress={progress} />
      {id === undefined ? (
        <p class="quiet starting">Finding where you left off…</p>
      ) : (
        <ExercisePage key={id} id={id} functions={functions} following={following} onProgress={onProgress} />
      )}
    </>
  );
}

// The cookie has the token by now. It should not be on show, or in the history.
history.replaceState(null, '', `/${location.hash}`);
addEventListener('beforeunload', (event) => hasUnsavedEdits() && event.preventDefault());
render(<App />, document.body);
