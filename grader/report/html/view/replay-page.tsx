import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ReplayData } from '../page-data.ts';
import { labelOf } from './cases.ts';
import { Listing } from './code.tsx';
import { ErrorView } from './findings.tsx';
import { TimelineView } from './timeline/timeline.tsx';
import { Picker } from './verdict.tsx';

export function ReplayPage({ title, timelines, file = '', source, error }: ReplayData): VNode {
  const choices = timelines.map(labelOf).map((label) => ({ key: label, label }));
  const [name, setName] = useState(choices[0]?.key);
  const timeline = timelines.find((one) => labelOf(one) === name);
  return (
    <main>
      <header>
        <h1>{title}</h1>
      </header>
      <section class="card">
        {error && <ErrorView error={error} />}
        {source && <Listing file={file} source={source} faults={error?.line ? [error.line] : []} />}
        {timeline && <Picker label="Scenarios" choices={choices} chosen={name} onChoose={setName} />}
        {timeline && <TimelineView key={name} timeline={timeline} />}
      </section>
    </main>
  );
}
