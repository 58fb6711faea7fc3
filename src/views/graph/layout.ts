// The order of the layers is given, so they stand in one column. An arrow is an arc: on the right if it goes down, and
// on the left if it goes up or stays in its layer. Its label sits on its outermost point.

const [BOX_GAP, LABEL_GAP, ARROWHEAD] = [24, 8, 7];
/** So few arcs on a side have room to keep clear of each other's labels. */
const FEW_ARCS = 15;
export const LABEL_HEIGHT = 16;

export interface Box {
  readonly top: number;
  readonly height: number;
}

export interface Link {
  /** The ranks of its two layers. */
  readonly from: number;
  readonly to: number;
  readonly labelWidth: number;
  /** False for a label that shows only on request. It need not keep clear of the others. */
  readonly isLabelled: boolean;
}

export interface Arc {
  readonly path: string;
  readonly head: string;
  /** The middle of its label. */
  readonly x: number;
  readonly y: number;
}

interface Placed {
  readonly link: Link;
  readonly side: 1 | -1;
  readonly start: number;
  readonly end: number;
  /** How far its outermost point is from the boxes. */
  reach: number;
}

/** An arc for each link, in their order. The boxes start at x = 0. */
export function arcsFor(links: readonly Link[], boxes: readonly Box[], boxWidth: number): Arc[] {
  // Arrows leave a box on one side of its middle and arrive on the other, so that the two never meet.
  const port = ({ top, height }: Box, offset: number): number => top + height / 2 + offset * Math.min(height / 3, 14);
  const all = links.map((link): Placed => {
    const side = link.to > link.from ? 1 : -1;
    const [start, end] = [port(boxes[link.from]!, side), port(boxes[link.to]!, -side)].map(Math.round) as [
      number,
      number,
    ];
    return { link, side, start, end, reach: 0 };
  });
  for (const side of [1, -1])
    setReaches(
      all.filter((arc) => arc.side === side),
      boxes.length,
    );
  return all.map(({ side, start, end, reach }) => {
    const wall = side > 0 ? boxWidth : 0;
    // A cubic curve gets three quarters of the way to its control points.
    const control = wall + side * Math.round((reach * 4) / 3);
    return {
      path: `M${wall} ${start}C${control} ${start} ${control} ${end} ${wall + side * ARROWHEAD} ${end}`,
      head: `M${wall} ${end}l${side * (ARROWHEAD + 2)} -4.5v9z`,
      x: wall + side * reach,
      y: (start + end) / 2,
    };
  });
}

/** Gives each arc of one side the least reach at which it passes outside those within it, and its label covers no other. */
function setReaches(arcs: readonly Placed[], layerCount: number): void {
  const bySpan = Array.from({ length: layerCount }, (): Placed[] => []);
  for (const arc of arcs) bySpan[Math.abs(arc.link.from - arc.link.to)]!.push(arc);
  const gap = arcs.length <= FEW_ARCS ? 52 : 20;
  const labelled: Placed[] = [];
  // For each rank, the greatest reach among the arcs that lie between that layer and the one a span below it.
  let outermost = bySpan.map(() => 0);
  for (const ofSpan of bySpan) {
    outermost = outermost.map((reach, rank, all) => Math.max(reach, all[rank + 1] ?? 0));
    for (const arc of ofSpan) {
      const { from, to, labelWidth, isLabelled } = arc.link;
      const top = Math.min(from, to);
      let reach = Math.max(labelWidth / 2 + BOX_GAP, outermost[top]! + gap);
      for (const other of isLabelled ? labelled : []) {
        if (Math.abs(other.start + other.end - arc.start - arc.end) / 2 < LABEL_HEIGHT)
          reach = Math.max(reach, other.reach + (other.link.labelWidth + labelWidth) / 2 + LABEL_GAP);
      }
      outermost[top] = arc.reach = Math.ceil(reach);
      if (isLabelled) labelled.push(arc);
    }
  }
}
