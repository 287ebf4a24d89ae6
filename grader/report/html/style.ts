/** Colour only repeats what a word or a mark already says. */
export const STYLE: string = `
:root {
  color-scheme: light dark;
  --page: #f4f5f7; --card: #fff; --tint: #f6f8fa; --line: #d8dde3; --ink: #1c2128; --quiet: #59636e;
  --good: #116329; --good-tint: #e3f7e8; --bad: #a40e26; --bad-tint: #ffecea;
  --odd: #7a4a00; --odd-tint: #fff4d1; --focus: #0550ae; --focus-tint: #e4f0ff;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0d1117; --card: #161b22; --tint: #1d242d; --line: #39414b; --ink: #e6edf3; --quiet: #a1abb6;
    --good: #7ee2a0; --good-tint: #14301f; --bad: #ffa198; --bad-tint: #3d1a1c;
    --odd: #f2cc60; --odd-tint: #372b0c; --focus: #79c0ff; --focus-tint: #152c47;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
:focus-visible { outline: 3px solid var(--focus); outline-offset: 1px; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 74rem; margin: auto; padding: 1.5rem 1rem; }
main.wide { max-width: 100rem; }
header, dialog form { display: flex; flex-wrap: wrap; gap: .25rem 1rem; align-items: baseline; }
header > :first-child, dialog form h2 { flex: 1 1 14rem; margin: 0; }
h1, .total { font-size: 1.6rem; }
h2 { margin: 0; font-size: 1.15rem; }
h3 { margin: 1.25rem 0 .25rem; font-size: 1rem; }
p { margin: .5rem 0; }
code, pre { font-family: var(--mono); font-size: .9em; overflow-wrap: anywhere; }
pre { margin: .5rem 0; padding: .75rem; overflow: auto; background: var(--tint); border-radius: 6px; }
i, .quiet { color: var(--quiet); font-weight: normal; }
nav { display: flex; flex-wrap: wrap; gap: .4rem; margin-top: .75rem; }
footer { margin-top: 1rem; font-size: .85rem; }
summary { padding: .25rem 0; cursor: pointer; }
button, input { font: inherit; color: inherit; accent-color: var(--focus); }
button, input[type=search] { padding: .25rem .75rem; background: var(--tint); border: 1px solid var(--line); border-radius: 6px; }
button { cursor: pointer; }
progress { accent-color: var(--focus); }

.card { margin-top: 1rem; padding: 1.25rem; background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
.check { margin-top: .9rem; padding-top: .9rem; border-top: 1px solid var(--line); }
.finding:has(details) + .finding { margin-top: .75rem; border-top: 1px dashed var(--line); }
.points { min-width: 3.5rem; text-align: right; font-variant-numeric: tabular-nums; }
.message { white-space: pre-wrap; overflow-wrap: anywhere; }
.why { padding: .6rem .9rem; background: var(--odd-tint); border-left: 4px solid var(--odd); border-radius: 4px; }
.badge { display: inline-block; padding: .05rem .6rem; border-radius: 1rem; font-size: .85rem; font-weight: 600; text-decoration: none; }
p .badge { margin-right: .3rem; }
.kind { padding: 0 .3em; border-radius: 4px; }
.passed, .adds, .new { color: var(--good); background: var(--good-tint); }
.failed, .invalid, .retracts, .gone { color: var(--bad); background: var(--bad-tint); }
.ungraded { color: var(--odd); background: var(--odd-tint); }
.missing, .skipped { color: var(--quiet); background: var(--tint); }

.scroll { position: relative; overflow: auto; }
table { border-collapse: collapse; font-size: .85rem; }
th, td { padding: .3rem .7rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
thead { position: sticky; top: 0; z-index: 2; background: var(--tint); }
caption { padding: .4rem .7rem; text-align: left; font-size: .9rem; font-weight: 600; }
.difference { margin: .25rem 0 .5rem; }
.difference colgroup + colgroup { border-left: 2px solid var(--line); }
.difference td, .stepper td { font-family: var(--mono); font-size: .8rem; }

.stepper { margin: .25rem 0 .75rem; }
.stepper table { width: 100%; }
.controls { display: flex; flex-wrap: wrap; gap: .5rem; align-items: center; }
.controls input { flex: 1 1 8rem; }
.controls output { min-width: 9rem; text-align: right; font-weight: 600; }
.events, .panel { max-height: 24rem; border: 1px solid var(--line); border-radius: 6px; }
.events table { min-width: 40rem; }
.events tbody tr { cursor: pointer; }
.events tbody th { white-space: nowrap; }
.events tbody th::before { content: "▶ "; visibility: hidden; }
.events [aria-current] { background: var(--focus-tint); }
.events [aria-current] th::before { visibility: visible; }
.events .later { color: var(--quiet); }
.events .later .kind { color: inherit; background: none; }
.panels { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr)); gap: .75rem; margin-top: .75rem; }
.panel td:first-child { width: 3.5rem; font-family: inherit; font-weight: 600; }
.panel p { margin: .4rem .7rem; }
.gone td + td { text-decoration: line-through; }

.tall { max-height: 72vh; scroll-padding: 4rem 0 0 14rem; }
#grid thead th { vertical-align: bottom; }
#grid thead th:nth-child(n+3) { padding: .3rem .2rem; font-size: .75rem; text-align: center; }
#grid th:first-child { position: sticky; left: 0; z-index: 1; min-width: 9rem; max-width: 14rem; overflow-wrap: anywhere; background: var(--card); }
#grid td { padding: .15rem .2rem; white-space: nowrap; vertical-align: middle; }
#grid td:nth-child(2) { padding: 0 .7rem; font-weight: 600; }
#grid button { width: 100%; min-width: 4.2rem; padding: .15rem .3rem; border-color: transparent; }
#grid button:hover { border-color: currentColor; }
#summary { width: 100%; margin-top: .5rem; }
#summary td:last-child { width: 35%; }
#summary summary { padding: 0; }
dialog { width: min(74rem, 96vw); padding: 1rem; color: inherit; background: var(--page); border: 1px solid var(--line); border-radius: 10px; }
dialog::backdrop { background: #0008; }
@media print { .events, .panel, .tall { max-height: none; } .controls { display: none; } }
`;
