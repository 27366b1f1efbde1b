// One side of a comparison: a running server or a snapshot, and what it has answered so far.

import { dirname } from "node:path";
import type { CallOptions, Connection } from "@larkspur/host/connections/connection";
import type { ServerEntry } from "@larkspur/host/entry";
import type { Tool } from "@larkspur/host/lists";
import { uriFinder } from "@larkspur/host/requests/resource";
import { HIDDEN, type Redact, redacted } from "@larkspur/host/secrets";
import { offerOf, shownName } from "@larkspur/host/variant/offer";
import { UsageError } from "@larkspur/platform/errors";
import type { JsonObject } from "@larkspur/platform/json";
import { mapValues } from "@larkspur/platform/json";
import { missOf } from "../calls/expect.ts";
import { notSent, type Outcome, read, replyTo, withoutDefaults } from "../calls/outcome.ts";
import { asText, resolved, UnresolvedError } from "../calls/references.ts";
import { type Request, withoutChecks } from "../calls/requests.ts";
import { type Labels, TimeLabeller } from "../calls/volatile.ts";
import { readSnapshot, type Snapshot, surveyIn } from "../snapshot/file.ts";
import type { KeyMask } from "../snapshot/keys.ts";
import { Replay } from "../snapshot/replay.ts";
import { type Survey, survey } from "../survey.ts";

export interface Answer extends Outcome {
  /** The request with its references filled in, or nothing if one of them could not be. */
  sent?: Request;
  /** The reply as it is compared and recorded: with no secret and no scratch folder. */
  plain: JsonObject;
  /** The reply with its secrets and folder left in. It is used only to list where those differ. */
  unmasked: JsonObject;
  madeUp: Labels;
}

interface Setting extends CallOptions {
  redact?: Redact;
  /** The server's scratch folder, whose path is masked in its replies. */
  folder?: string;
  /** Is called just before each request goes to the running server. */
  onSend?: () => void;
}

export class Side {
  readonly entry: ServerEntry;
  readonly survey: Survey;
  /** The server's tools by name, including those that are withheld. */
  readonly listed: Map<string, Tool>;
  readonly snapshot: Snapshot | undefined;
  readonly folder: string | undefined;
  /** The working folder in which the snapshot on the other side was made, if its answers name that. */
  recordedIn: string | undefined;
  /**
   * Masks the API keys that the server gives out. It is set when a snapshot is made or compared,
   * since a snapshot holds none.
   */
  keys: KeyMask | undefined;
  /** The replies so far, with their secrets left in, since a later call may refer to one. */
  readonly replies: JsonObject[] = [];

  readonly #server: Connection;
  readonly #replay: Replay | undefined;
  /** For a variant of a snapshot, the name under which each tool was recorded. */
  readonly #recordedNames: Map<string, string> | undefined;
  readonly #findUri: (uri: string) => string | undefined;
  readonly #labeller: TimeLabeller;
  readonly #options: Setting;
  readonly #redact: Redact;

  /** Throws if the server does not start. A snapshot is read, and its connection is never used. */
  static async open(server: Connection, setting: Setting = {}): Promise<Side> {
    const labeller = new TimeLabeller();
    const { entry } = server;
    if (!entry.snapshot) return new Side(server, await survey(server), {}, labeller, setting);

    const recorded = await readSnapshot(entry.snapshot);
    const { listed, ownNames, misfits } = offerOf(recorded.tools, entry, String);
    if (misfits.length > 0) throw new UsageError(misfits.join("\n"));
    const snapshot = { ...recorded, tools: listed };
    return new Side(server, surveyIn(snapshot, entry), { snapshot, ownNames }, labeller, setting);
  }

  private constructor(
    server: Connection,
    found: Survey,
    { snapshot, ownNames }: { snapshot?: Snapshot; ownNames?: Map<string, string> },
    labeller: TimeLabeller,
    { redact = String, folder, ...options }: Setting,
  ) {
    this.#server = server;
    this.#replay = snapshot && new Replay(snapshot.calls);
    this.#recordedNames = ownNames;
    this.#findUri = uriFinder(found);
    this.#labeller = labeller;
    this.#options = options;
    this.#redact = redact;
    this.folder = folder;
    this.entry = server.entry;
    this.snapshot = snapshot;
    this.survey = this.#plain(found);
    this.listed = new Map(
      this.#plain(snapshot?.tools ?? server.listed).map((tool) => [tool.name, tool]),
    );
  }

  /** Whether the lock withholds the server's instructions. */
  get withholdsInstructions(): boolean {
    return this.#server.withholdsInstructions;
  }

  /**
   * The tool that a call names. A call may give the server's own name for a tool that a variant file
   * renames, so that one call reaches both the server and its variant.
   */
  tool(name: string): Tool | undefined {
    return this.listed.get(name) ?? this.listed.get(shownName(name, this.entry) ?? name);
  }

  /** How the last reply misses what its request expects, if it does. */
  missOf(request: Request): string | undefined {
    return missOf(request, this.replies, this.#redact);
  }

  /** Whether the server lists the tool, resource or prompt that a request names. */
  offers(request: Request): boolean {
    if ("tool" in request) return this.tool(request.tool) !== undefined;
    if ("resource" in request) return this.#findUri(request.resource) !== undefined;
    return this.survey.prompts.some(({ name }) => name === request.prompt);
  }

  /** The request as this side would be sent it, or else the reason why it can't be. */
  prepare(written: Request): Request | string {
    try {
      const request = resolved(withoutChecks(written), this.replies) as Request;
      if ("tool" in request)
        return { ...request, tool: this.tool(request.tool)?.name ?? request.tool };
      if ("resource" in request) {
        const uri = asText(request.resource);
        return { resource: this.#findUri(uri) ?? uri };
      }
      const { arguments: args } = request;
      return args ? { ...request, arguments: mapValues(args, asText) } : request;
    } catch (error) {
      if (error instanceof UnresolvedError) return error.message;
      throw error;
    }
  }

  /**
   * Sends a request, and never throws: a failure is an answer too. With a `refusal`, a running
   * server is sent nothing.
   */
  async ask(written: Request, refusal?: string): Promise<Answer> {
    const request = this.prepare(written);
    const sent = typeof request === "string" ? undefined : request;
    const [from, started] = [Date.now(), performance.now()];
    const { reply: raw, madeUp } = sent
      ? await this.#answer(sent, refusal)
      : { reply: notSent(`${request}.`), madeUp: {} };
    const [to, milliseconds] = [Date.now(), Math.round(performance.now() - started)];
    this.replies.push(raw);

    const reply = redacted(raw, this.#redact);
    const withoutKeys = <Data>(data: Data): Data => this.keys?.masked(data) ?? data;
    const unmasked = withoutDefaults(raw);
    const plain = withoutKeys(redacted(this.#plain(unmasked), relocator(this.recordedIn)));
    return {
      ...read(written, withoutKeys(reply), this.snapshot ? undefined : this.entry),
      reply,
      milliseconds,
      plain,
      unmasked: withoutKeys(unmasked),
      sent: sent && withoutKeys(this.#plain(sent)),
      madeUp: madeUp ?? this.#labeller.labelsOf(plain, from, to),
    };
  }

  async #answer(
    request: Request,
    refusal?: string,
  ): Promise<{ reply: JsonObject; madeUp?: Labels }> {
    if (this.#replay) {
      const advice = 'the snapshot has no such call. Record it with "larkspur snapshot".';
      const recorded = { ...request };
      if (this.#recordedNames && "tool" in recorded) {
        const name = this.#recordedNames.get(recorded.tool);
        if (!name)
          return { reply: notSent(`${this.entry.name} has no tool named ${recorded.tool}.`) };
        recorded.tool = name;
      }
      return {
        madeUp: {},
        ...(this.#replay.find(this.#plain(recorded)) ?? { reply: notSent(advice) }),
      };
    }
    // A call that holds a masked secret is not sent, since it would write the mask in place of the
    // real value.
    const reason = JSON.stringify(request).includes(HIDDEN)
      ? `its arguments hold ${HIDDEN}, which stands for a secret. Give the call in a --calls file.`
      : refusal;
    if (reason) return { reply: notSent(reason) };
    if (this.#options.signal?.aborted) return { reply: notSent("The call was cancelled first.") };
    this.#options.onSend?.();
    return { reply: await replyTo(this.#server, request, this.#options) };
  }

  #plain<Data>(data: Data): Data {
    const { folder } = this;
    return redacted(data, (text) =>
      this.#redact(folder ? text.replaceAll(folder, "(folder)") : text),
    );
  }
}

/**
 * Replaces the working folder's path with the one in which the snapshot was recorded, since CI
 * checks a project out in another folder.
 */
function relocator(folder?: string): (text: string) => string {
  const here = process.cwd();
  if (!folder || folder === here || dirname(here) === here) return String;
  const names = [folder, here]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/\W/g, "\\$&"));
  const pattern = new RegExp(`(?<![\\w.-])(?:${names.join("|")})(?![\\w-])`, "g");
  return (text) => text.replace(pattern, () => folder);
}
