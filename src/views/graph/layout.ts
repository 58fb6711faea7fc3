// The order of the layers is given, so they stand in one column. An arrow is an arc: on the right if it goes down, and
// on the left if it goes up or stays in its layer. Its label sits on its outermost point.
import { getOrAdd, groupBy } from "../../base/maps.js";

const BOX_GAP = 24;
const LABEL_GAP = 8;
const ARROWHEAD = 7;
/** Up to this many arcs on a side get a wide gap between them. */
const FEW_ARCS = 15;
export const LABEL_HEIGHT = 16;

export interface Box {
  /** The position of its layer, from 0 at the top. */
  readonly rank: number;
  readonly top: number;
  readonly height: number;
}

export interface Connector {
  readonly from: Box;
  readonly to: Box;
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

/** Where the arc of a connector runs. */
interface Route<Item extends Connector = Connector> {
  readonly connector: Item;
  readonly side: 1 | -1;
  readonly start: number;
  readonly end: number;
  /** The ranks of its two layers. */
  readonly upper: number;
  readonly lower: number;
  /** How far its outermost point is from the boxes. */
  distance: number;
}

/** Each of the connectors with its arc. The boxes start at x = 0. */
export function withArcs<Item extends Connector>(connectors: readonly Item[], boxWidth: number): (Item & Arc)[] {
  const routes = connectors.map(routeOf);
  for (const ofSide of groupBy(routes, ({ side }) => side).values()) setDistances(ofSide);
  return routes.map(({ connector, side, start, end, distance }) => {
    const boxEdge = side > 0 ? boxWidth : 0;
    // A cubic curve gets three quarters of the way to its control points.
    const control = boxEdge + side * Math.round((distance * 4) / 3);
    return {
      ...connector,
      path: `M${boxEdge} ${start}C${control} ${start} ${control} ${end} ${boxEdge + side * ARROWHEAD} ${end}`,
      head: `M${boxEdge} ${end}l${side * (ARROWHEAD + 2)} -4.5v9z`,
      x: boxEdge + side * distance,
      y: (start + end) / 2,
    };
  });
}

function routeOf<Item extends Connector>(connector: Item): Route<Item> {
  const { from, to } = connector;
  const side = to.rank > from.rank ? 1 : -1;
  // Arrows leave a box on one side of its middle and arrive on the other, so that the two never meet.
  const port = ({ top, height }: Box, offset: number): number =>
    Math.round(top + height / 2 + offset * Math.min(height / 3, 14));
  const upper = Math.min(from.rank, to.rank);
  const lower = Math.max(from.rank, to.rank);
  return { connector, side, start: port(from, side), end: port(to, -side), upper, lower, distance: 0 };
}

/** Gives each arc of one side the least distance at which it passes outside those within it, and its label covers no other. */
function setDistances(routes: readonly Route[]): void {
  const gap = routes.length <= FEW_ARCS ? 52 : 20;
  const labelled: Route[] = [];
  // The greatest distance among the arcs between two ranks. Short arcs are placed first, so those inside an arc are
  // known.
  const distances = new Map<string, number>();
  const distanceWithin = (upper: number, lower: number): number =>
    upper > lower
      ? 0
      : getOrAdd(distances, `${upper} ${lower}`, () =>
          Math.max(distanceWithin(upper + 1, lower), distanceWithin(upper, lower - 1)),
        );
  for (const route of routes.toSorted((a, b) => a.lower - a.upper - (b.lower - b.upper))) {
    const { labelWidth, isLabelled } = route.connector;
    let distance = Math.max(labelWidth / 2 + BOX_GAP, distanceWithin(route.upper, route.lower) + gap);
    for (const other of isLabelled ? labelled : []) {
      if (Math.abs(other.start + other.end - route.start - route.end) / 2 < LABEL_HEIGHT)
        distance = Math.max(distance, other.distance + (other.connector.labelWidth + labelWidth) / 2 + LABEL_GAP);
    }
    route.distance = Math.ceil(distance);
    distances.set(`${route.upper} ${route.lower}`, route.distance);
    if (isLabelled) labelled.push(route);
  }
}
