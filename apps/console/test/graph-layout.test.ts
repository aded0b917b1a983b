import { layOut, NODE_HEIGHT, NODE_WIDTH, type Link } from '../src/graph/layout';

function layered(size: number) {
  const ids = Array.from({ length: size }, (_, index) => `task ${index}`);
  const links = ids.slice(5, -3).flatMap((id, index): Link[] => [
    [`task ${index}`, id],
    [`task ${index >> 1}`, id],
  ]);
  return { ids, links };
}

test.each([20, 1000])('among %i nodes none overlaps another, and each is right of its upstreams', (size) => {
  const { ids, links } = layered(size);
  const positions = layOut(ids, links);
  const boxes = [...positions.values()];
  const overlapping = boxes.filter((a) =>
    boxes.some((b) => a !== b && Math.abs(a.x - b.x) < NODE_WIDTH && Math.abs(a.y - b.y) < NODE_HEIGHT),
  );

  expect(positions.size).toBe(size);
  expect(overlapping).toEqual([]);
  expect(links.filter(([from, to]) => positions.get(from)!.x >= positions.get(to)!.x)).toEqual([]);
});

test('a loop in a large graph loses no node', () => {
  const { ids, links } = layered(1000);
  expect(layOut(ids, [...links, ['task 500', 'task 0']]).size).toBe(1000);
});
