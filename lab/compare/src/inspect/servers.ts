// Starts some servers and reports on them. Nothing is printed.
import type { CollisionPolicy } from "@larkspur/host/catalog/catalog";
import type { Connection } from "@larkspur/host/connections/connection";
import type { ConnectFlags } from "@larkspur/host/connections/options";
import type { ServerEntry } from "@larkspur/host/entry";
import { messageOf, UsageError } from "@larkspur/platform/errors";
import { type Caller, withConnections } from "../connect.ts";
import { emptySurvey, type Survey, survey, withoutSecrets } from "../survey.ts";
import { inspect, type Report } from "./report.ts";

export type { InspectedServer, InspectedTool } from "./report.ts";
export type { Finding } from "./rules.ts";
export type { Caller, Report };

export interface Inspection extends ConnectFlags {
  servers: ServerEntry[];
  collisions?: CollisionPolicy;
}

/**
 * Reports what the servers offer. A server that does not start appears in the report with its
 * error.
 */
export function inspectServers(options: Inspection & Caller): Promise<Report> {
  const entries = options.servers.filter(({ disabled }) => !disabled);
  return withConnections(entries, options, async (servers, redact) => {
    const surveys = await Promise.all(servers.map(surveyOrFailure));
    return inspect(
      surveys.map((each) => withoutSecrets(each, redact)),
      options.collisions ?? "prefix",
    );
  });
}

async function surveyOrFailure(server: Connection): Promise<Survey> {
  const { entry } = server;
  if (entry.problem) return { ...emptySurvey(entry), error: entry.problem };
  return survey(server).catch((error) => {
    if (error instanceof UsageError && entry.typed) throw error;
    return { ...emptySurvey(entry), error: messageOf(error) };
  });
}
