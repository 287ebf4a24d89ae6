import { FRAGMENTS_PER_BLOCK } from './fragments.ts';

/** Brings the markup of stepper.ts to life. */
export const STEPPER_SCRIPT: string = `
function showStep(stepper, step) {
  const events = [...stepper.querySelectorAll('[data-event]')];
  const event = events[step - 1]?.dataset.event;
  const label = event === 'end' ? 'End of input' : event ? 'After event ' + event : 'Before any input';
  const slider = stepper.querySelector('input');
  slider.value = step;
  slider.ariaValueText = stepper.querySelector('output').value = label;
  events.forEach((row, index) => {
    row.ariaCurrent = index === step - 1 ? 'step' : null;
    row.classList.toggle('later', index >= step);
  });
  const box = stepper.querySelector('.events');
  box.scrollTop = (events[step - 1]?.offsetTop ?? 0) - box.clientHeight / 2;
  for (const panel of stepper.querySelectorAll('.panel')) showPanel(panel, step);
}

function showPanel(panel, step) {
  const only = panel.dataset.only?.split(' ').map(Number);
  const known = !only || only.includes(step);
  const marked = !only || step === 1 || only.includes(step - 1);
  const rows = [...panel.querySelectorAll('[data-from]')];
  for (const row of rows) {
    const [from, until] = [Number(row.dataset.from), Number(row.dataset.until ?? Infinity)];
    row.hidden = !known || step < from || step > (marked ? until : until - 1);
    row.className = row.cells[0].textContent = !marked ? '' : step === from ? 'new' : step === until ? 'gone' : '';
  }
  const note = panel.querySelector('p');
  note.hidden = rows.some((row) => !row.hidden);
  note.textContent = known || step === 0 ? 'No rows.' : 'Not computed at this event.';
}

function startSteppers(root) {
  for (const stepper of root.querySelectorAll('.stepper')) {
    const slider = stepper.querySelector('input');
    const events = [...stepper.querySelectorAll('[data-event]')];
    const move = (by) => showStep(stepper, Math.max(0, Math.min(events.length, slider.valueAsNumber + by)));
    slider.addEventListener('input', () => move(0));
    stepper.closest('details').addEventListener('toggle', () => move(0));
    stepper.addEventListener('click', ({ target }) => {
      if (target.dataset.move) move(Number(target.dataset.move));
      if (target.closest('[data-event]')) showStep(stepper, events.indexOf(target.closest('[data-event]')) + 1);
    });
    stepper.addEventListener('keydown', (press) => {
      const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[press.key];
      if (!by || press.altKey || press.metaKey) return;
      press.preventDefault();
      move(by);
    });
    const start = stepper.closest('[data-start]')?.dataset.start;
    showStep(stepper, start ? events.findIndex((row) => row.dataset.event === start) + 1 || events.length : Math.min(1, events.length));
  }
}

startSteppers(document);
`;

/** The grid of class-page.ts: one tab stop, moved by the arrow keys. */
export const CLASS_SCRIPT: string = `${STEPPER_SCRIPT}
const grid = document.querySelector('#grid tbody');
const dialog = document.querySelector('dialog');
const blocks = document.querySelectorAll('.fragments');

async function fragment(number) {
  const bytes = Uint8Array.from(atob(blocks[Math.floor(number / ${FRAGMENTS_PER_BLOCK})].value), (byte) => byte.charCodeAt(0));
  const block = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
  return block[number % ${FRAGMENTS_PER_BLOCK}];
}

async function openReport(button) {
  const report = document.createElement('div');
  report.innerHTML = await fragment(Number(button.value));
  for (const slot of report.querySelectorAll('[data-fragment]')) slot.innerHTML = await fragment(Number(slot.dataset.fragment));
  document.querySelector('#whose').textContent = button.closest('tr').cells[0].textContent;
  document.querySelector('#report').replaceChildren(report);
  if (!dialog.open) dialog.showModal();
  startSteppers(report);
}

let tabStop;
function setTabStop(button) {
  if (!button) return;
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = button;
  button.tabIndex = 0;
}
setTabStop(grid.querySelector('button'));

grid.addEventListener('focusin', ({ target }) => setTabStop(target));
grid.addEventListener('click', ({ target }) => target.matches('button') && openReport(target));
grid.addEventListener('keydown', (press) => {
  const [down, right] = {
    ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
    PageUp: [-20, 0], PageDown: [20, 0], Home: [0, -Infinity], End: [0, Infinity],
  }[press.key] ?? [];
  if (down === undefined || press.altKey || press.metaKey) return;
  press.preventDefault();
  const near = (items, index) => items[Math.max(0, Math.min(items.length - 1, index))];
  const rows = [...grid.rows].filter((row) => !row.hidden);
  const row = press.target.closest('tr');
  const column = [...row.querySelectorAll('button')].indexOf(press.target);
  near(near(rows, rows.indexOf(row) + down).querySelectorAll('button'), column + right).focus();
});

document.querySelector('#find').addEventListener('input', ({ target }) => {
  const wanted = target.value.trim().toLowerCase();
  for (const row of grid.rows) row.hidden = !row.cells[0].textContent.toLowerCase().includes(wanted);
  setTabStop(grid.querySelector('tr:not([hidden]) button'));
});
`;
