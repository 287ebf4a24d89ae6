import type { Timeline } from '../../checks/finding.ts';
import { scenarioBlock } from './exercise-section.ts';
import { html } from './markup.ts';
import { page } from './page.ts';
import { STEPPER_SCRIPT } from './scripts.ts';
import { stepper } from './stepper.ts';

/** Timelines with no verdict. */
export function replayPage(title: string, timelines: readonly Timeline[]): string {
  const body = html`
    <main>
      <header><h1>${title}</h1></header>
      <section class="card">${timelines.map((timeline, index) => scenarioBlock(timeline, stepper, index === 0))}</section>
    </main>`;
  return page(title, body, STEPPER_SCRIPT);
}
