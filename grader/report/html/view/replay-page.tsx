import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ReplayData } from '../page-data.ts';
import { Listing } from './code.tsx';
import { ErrorView } from './findings.tsx';
import { TimelineView } from './timeline/timeline.tsx';
import { ScenarioPicker } from './verdict.tsx';

export function ReplayPage({ title, timelines, file = '', source, error }: ReplayData): VNode {
  const [name, setName] = useState(timelines[0]?.scenario);
  const timeline = timelines.find(({ scenario }) => scenario === name);
  const choices = timelines.map(({ scenario }) => ({ key: scenario, label: scenario }));
  return (
    <main>
      <header>
        <h1>{title}</h1>
      </header>
      <section class="card">
        {error && <ErrorView error={error} />}
        {source && <Listing file={file} source={source} faults={error?.line ? [error.line] : []} />}
        {timeline && <ScenarioPicker choices={choices} chosen={name} onChoose={setName} />}
        {timeline && <TimelineView key={name} timeline={timeline} />}
      </section>
    </main>
  );
}
