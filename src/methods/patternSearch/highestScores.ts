/** The indexes of the `count` highest scores above `least`, in no order. NaN is never among them. */
export function highestScores(scores: Float32Array, count: number, least = -Infinity): number[] {
  // A binary heap with the lowest of the kept scores on top.
  const heap = new Int32Array(count).fill(-1);
  const kept = new Float32Array(count).fill(least);
  let lowest = count > 0 ? least : Infinity;
  for (let index = 0; index < scores.length; index++) {
    const score = scores[index];
    if (!(score > lowest)) continue;
    let place = 0;
    for (let child = 1; child < count; place = child, child = 2 * child + 1) {
      if (child + 1 < count && kept[child + 1] < kept[child]) child++;
      if (kept[child] >= score) break;
      kept[place] = kept[child];
      heap[place] = heap[child];
    }
    kept[place] = score;
    heap[place] = index;
    lowest = kept[0];
  }
  const highest: number[] = [];
  for (let place = 0; place < count; place++) if (heap[place] >= 0) highest.push(heap[place]);
  return highest;
}
