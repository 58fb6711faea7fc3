// The order of the layers is given, so they stand in one column. Arrows that skip a layer run in lanes on the right,
// and those that go up or stay in a layer on the left. Each has its own place on a box, so labels never collide.
import { edgeLabel } from "./breaches.js";
import type { ConfigGraph, Edge } from "./model.js";
import { textWidth } from "./text-width.js";

export const BOX_WIDTH = 280;
const [BOX_GAP, PORT_GAP, LANE_GAP, CORNER, ARROWHEAD] = [40, 20, 14, 6, 8];

export interface Box {
  readonly top: number;
  readonly height: number;
}

export interface Route {
  /** Its place in the config's `edges`. */
  readonly index: number;
  readonly path: string;
  readonly head: string;
  readonly label: { readonly x: number; readonly y: number; readonly anchor: "start" | "end" };
}

/** The boxes start at x = 0, so `left` is not positive. */
export interface Layout {
  readonly boxes: readonly Box[];
  readonly routes: readonly Route[];
  readonly left: number;
  readonly right: number;
  readonly height: number;
}

interface Link {
  readonly edge: Edge;
  readonly index: number;
  readonly from: number;
  readonly to: number;
}

interface Port {
  readonly link: Link;
  readonly leaves: boolean;
}

export function layOut({ layers, edges }: ConfigGraph, textHeights: readonly number[]): Layout {
  const ranks = new Map(layers.map(({ name }, rank) => [name, rank]));
  const links = edges.map((edge, index) => ({ edge, index, from: ranks.get(edge.from)!, to: ranks.get(edge.to)! }));
  const [up, down] = [links.filter(({ from, to }) => to <= from), links.filter(({ from, to }) => to > from + 1)];
  let top = 0;
  const boxes = textHeights.map((textHeight, rank): Box => {
    const ports = Math.max(portsOf(up, rank).length, portsOf(down, rank).length);
    const box = { top, height: Math.max(textHeight, (ports + 1) * PORT_GAP) };
    top += box.height + BOX_GAP;
    return box;
  });
  const [left, right] = [routeSide(up, boxes, -1), routeSide(down, boxes, 1)];
  const steps = links.filter(({ from, to }) => to === from + 1);
  const routes = [...steps.map((link) => routeStep(link, boxes)), ...left.routes, ...right.routes];
  return {
    boxes,
    routes: routes.sort((a, b) => a.index - b.index),
    left: -left.width,
    right: Math.max(BOX_WIDTH + right.width, BOX_WIDTH / 2 + labelRoom(steps)),
    height: Math.max(top - BOX_GAP, 0),
  };
}

function labelRoom(links: readonly Link[]): number {
  return Math.max(0, ...links.map(({ edge }) => textWidth(edgeLabel(edge), 12) + 20));
}

/** From the top: links with higher layers, the loop, links with lower ones. In this order short ones nest in long ones. */
function portsOf(links: readonly Link[], rank: number): Port[] {
  const other = ({ link, leaves }: Port): number => (leaves ? link.to : link.from);
  return [
    ...links.filter(({ from }) => from === rank).map((link) => ({ link, leaves: true })),
    ...links.filter(({ to }) => to === rank).map((link) => ({ link, leaves: false })),
  ].sort((a, b) => Math.sign(other(a) - rank) - Math.sign(other(b) - rank) || other(b) - other(a));
}

function routeStep({ index, to }: Link, boxes: readonly Box[]): Route {
  const [x, end] = [BOX_WIDTH / 2, boxes[to]!.top];
  return {
    index,
    path: `M${x} ${end - BOX_GAP}V${end - ARROWHEAD}`,
    head: `M${x} ${end}l-4 ${-ARROWHEAD}h8z`,
    label: { x: x + 10, y: end - BOX_GAP / 2 + 3, anchor: "start" },
  };
}

function routeSide(links: readonly Link[], boxes: readonly Box[], side: 1 | -1): { routes: Route[]; width: number } {
  const [starts, ends] = [new Map<Link, number>(), new Map<Link, number>()];
  for (const [rank, { top, height }] of boxes.entries()) {
    portsOf(links, rank).forEach(({ link, leaves }, place, { length }) => {
      (leaves ? starts : ends).set(link, top + height / 2 + (place - (length - 1) / 2) * PORT_GAP);
    });
  }
  const [wall, gutter] = [side > 0 ? BOX_WIDTH : 0, labelRoom(links)];
  const taken: { low: number; high: number; lane: number }[] = [];
  const length = (link: Link): number => Math.abs(starts.get(link)! - ends.get(link)!);
  const routes = links
    .toSorted((a, b) => length(a) - length(b))
    .map((link): Route => {
      const [start, end] = [starts.get(link)!, ends.get(link)!];
      const [low, high] = [Math.min(start, end), Math.max(start, end)];
      const busy = new Set(taken.filter((span) => span.low < high && low < span.high).map(({ lane }) => lane));
      let lane = 0;
      while (busy.has(lane)) lane++;
      taken.push({ low, high, lane });
      const [x, dx, dy] = [wall + side * (gutter + lane * LANE_GAP), side * CORNER, Math.sign(end - start) * CORNER];
      return {
        index: link.index,
        path: `M${wall} ${start}H${x - dx}q${dx} 0 ${dx} ${dy}V${end - dy}q0 ${dy} ${-dx} ${dy}H${wall + side * ARROWHEAD}`,
        head: `M${wall} ${end}l${side * ARROWHEAD} -4v8z`,
        label: { x: wall + side * 10, y: start - 5, anchor: side > 0 ? "start" : "end" },
      };
    });
  return { routes, width: Math.max(0, ...taken.map(({ lane }) => gutter + lane * LANE_GAP)) };
}
