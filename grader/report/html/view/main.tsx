// The script of every HTML report.
import { render, type VNode } from 'preact';
import type { PageData } from '../page-data.ts';
import { ClassPage } from './class/class-page.tsx';
import { parsePrintable } from './parse.ts';
import { ReplayPage } from './replay-page.tsx';
import { StudentPage } from './student-page.tsx';

function pageFor(data: PageData): VNode {
  if (data.page === 'class') return <ClassPage {...data} />;
  return data.page === 'replay' ? <ReplayPage {...data} /> : <StudentPage {...data} />;
}

const [data, root] = ['data', 'root'].map((id) => document.getElementById(id));
if (data && root) render(pageFor(parsePrintable(data.textContent)), root);
