/** Draws a tree from its root down. A node's further lines stand beneath its first. */
export function drawTree<T>(root: T, childrenOf: (node: T) => readonly T[], linesOf: (node: T) => string[]): string[] {
  const children = childrenOf(root);
  const own = linesOf(root).map((line, i) => (i === 0 ? line : `${children.length > 0 ? '│' : ' '}  ${line}`));
  const beneath = children.flatMap((child, position) => {
    const [first, rest] = position === children.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
    return drawTree(child, childrenOf, linesOf).map((line, i) => (i === 0 ? first : rest) + line);
  });
  return [...own, ...beneath];
}
