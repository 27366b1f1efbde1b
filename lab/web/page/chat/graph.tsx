// The chat's graph, with the node that is running lit and those that have run shaded.
import type { JSX } from "preact";
import type { Drawing } from "../../src/chat/drawing.ts";
import type { Step } from "../../src/chat/steps.ts";

export function Graph({
  drawing: { width, height, nodes, edges },
  steps,
}: {
  drawing: Drawing;
  steps: Step[];
}): JSX.Element {
  const states = new Map(steps.map(({ node, state }) => [node, state]));
  const running = steps.findLast(({ state }) => state === "running" || state === "asks")?.node;
  return (
    <svg
      class="graph"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={`The graph. ${running ? `${running} is running` : "No node is running"}.`}
    >
      <marker
        id="arrow"
        viewBox="0 0 6 6"
        refX="6"
        refY="3"
        markerWidth="6"
        markerHeight="6"
        orient="auto"
      >
        <path d="M0 0L6 3L0 6z" />
      </marker>
      {edges.map(({ points, isChoice }, index) => (
        <polyline
          key={index}
          points={points.map(({ x, y }) => `${x},${y}`).join(" ")}
          stroke-dasharray={isChoice ? "3 3" : undefined}
          marker-end="url(#arrow)"
        />
      ))}
      {nodes.map(({ id, x, y, width, height }) => (
        <g key={id} data-state={id === running ? "running" : states.get(id)}>
          <rect
            x={x - width / 2}
            y={y - height / 2}
            width={width}
            height={height}
            rx={id.startsWith("__") ? height / 2 : 4}
          />
          <text x={x} y={y}>
            {id.replace(/^__|__$/g, "")}
          </text>
        </g>
      ))}
    </svg>
  );
}
