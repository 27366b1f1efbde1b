import { type Finding, isAdvice } from "@larkspur/compare/inspect/rules";
import type { JSX } from "preact";
import { Fold, Said } from "./text.tsx";

/** Shows the faults, and folds the advice away beneath them. */
export function Findings({ findings }: { findings: Finding[] }): JSX.Element {
  const advice = findings.filter(isAdvice);
  return (
    <>
      <Notices findings={findings.filter((each) => !isAdvice(each))} tone="warn" />
      {advice.length > 0 && (
        <Fold summary={`Advice (${advice.length})`}>
          {() => <Notices findings={advice} tone="plain" />}
        </Fold>
      )}
    </>
  );
}

function Notices({ findings, tone }: { findings: Finding[]; tone: "warn" | "plain" }): JSX.Element {
  return (
    <>
      {findings.map(({ rule, server, problem, detail, why, fix }) => (
        <p key={`${server} ${rule}`} class={`notice ${tone}`}>
          <strong>{problem}</strong>
          <Said text={detail ? `: ${detail}` : "."} />
          <br />
          {why} {fix}
        </p>
      ))}
    </>
  );
}
