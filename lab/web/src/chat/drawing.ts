// The graph as the code defines it, laid out for the page.
import dagre from "@dagrejs/dagre";
import { compileGraph } from "@larkspur/client/graph/graph";

interface Point {
  x: number;
  y: number;
}

export interface Drawing {
  width: number;
  height: number;
  /** Each node's `x` and `y` are its centre. */
  nodes: (Point & { id: string; width: number; height: number })[];
  edges: { points: Point[]; isChoice: boolean }[];
}

export async function drawing(): Promise<Drawing> {
  const { nodes, edges } = await compileGraph().getGraphAsync();
  const layout = new dagre.graphlib.Graph().setGraph({
    nodesep: 14,
    edgesep: 10,
    ranksep: 28,
    marginx: 4,
    marginy: 4,
  });
  for (const id of Object.keys(nodes))
    layout.setNode(id, { width: id.length * 7.5 + 16, height: 22 });
  for (const { source, target } of edges) layout.setEdge(source, target, {});
  dagre.layout(layout);

  const { width = 0, height = 0 } = layout.graph();
  return {
    width,
    height,
    nodes: layout.nodes().map((id: string) => ({ ...layout.node(id), id })),
    edges: edges.map(({ source, target, conditional }) => ({
      points:
        source === target ? loopBeside(layout.node(source)) : layout.edge(source, target).points,
      isChoice: conditional === true,
    })),
  };
}

/** An edge from a node to itself. dagre leaves room for it on the right, but its points cross the node. */
function loopBeside({ x, y, width }: Point & { width: number }): Point[] {
  const [side, far] = [x + width / 2, x + width / 2 + 12];
  return [
    { x: side, y: y - 6 },
    { x: far, y: y - 6 },
    { x: far, y: y + 6 },
    { x: side, y: y + 6 },
  ];
}
