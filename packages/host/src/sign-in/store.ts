// The tokens of one server: `sign-ins/HASH.json` in Larkspur's home, which only the user can read.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileProblem } from "@larkspur/platform/errors";
import { isObject, parseJson } from "@larkspur/platform/json";
import { withMutex } from "@larkspur/platform/mutex";
import { renameSync } from "@larkspur/platform/rename";
import type { OAuthClientInformationMixed, OAuthTokens } from "@modelcontextprotocol/client";
import { hideSecrets } from "../secrets.ts";
import { isSameIssuer } from "./issuer-names.ts";

const FORMAT_VERSION = 1;

/** The bytes that are set aside for a new sign-in. Its tokens must each fit in an HTTP header. */
const ROOM = 64 * 1024;

export interface SignIn {
  /** Tells apart config entries that reach one URL as different clients. */
  account: string;
  /** The issuer as the server names it. */
  issuer: string;
  /** Our client registration with the issuer. A secret from the config is not copied here. */
  client: OAuthClientInformationMixed;
  tokens: OAuthTokens;
  /**
   * The scope that was asked for. It is stored because an issuer need not repeat it with the token.
   */
  scope?: string;
}

export class TokenStore {
  readonly #file: string;
  readonly #draft: string;

  constructor(home: string, server: URL) {
    const { origin, pathname, search } = server;
    const name = hash("sha256", origin + pathname.replace(/\/$/, "") + search);
    this.#file = join(home, "sign-ins", `${name.slice(0, 32)}.json`);
    this.#draft = `${this.#file}.tmp`;
  }

  /**
   * The stored sign-ins, newest first. The file is read each time, since another process may have
   * refreshed a token.
   */
  read(): SignIn[] {
    const draft = this.#wholeDraft();
    if (!draft && !existsSync(this.#file)) return [];
    const saved = draft ?? parseJson(readFileSync(this.#file, "utf8"));
    if (isObject(saved) && typeof saved.version === "number" && saved.version > FORMAT_VERSION)
      throw new Error(`${this.#file} was written by a newer Larkspur. Update Larkspur to use it.`);
    const signIns = isObject(saved) && saved.signIns;
    if (!Array.isArray(signIns) || !signIns.every((each) => each?.client && each.tokens))
      throw new Error(
        `${this.#file} is damaged. Remove it with "larkspur logout", and sign in again.`,
      );
    for (const signIn of signIns) hide(signIn);
    return signIns;
  }

  /**
   * Runs work that gets a token and may `save` it. Getting one uses up the refresh token, so the room
   * for the new one is taken first: on a full disk, the work never begins.
   */
  withRoom<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return this.#withMutex(async () => {
      const size = Buffer.byteLength(JSON.stringify(this.read())) + ROOM;
      try {
        this.#writing(() => {
          if (this.#wholeDraft()) renameSync(this.#draft, this.#file);
          // Larkspur's home may be inside a Git repository, and tokens must not be committed.
          writeFileSync(join(dirname(this.#file), ".gitignore"), "*\n", { mode: 0o600 });
          writeFileSync(this.#draft, " ".repeat(size), { mode: 0o600, flush: true });
        });
        return await work();
      } finally {
        if (!this.#wholeDraft()) rmSync(this.#draft, { force: true });
      }
    }, signal);
  }

  /** Call it once inside `withRoom`, since it writes over the room that was taken. */
  save(signIn: SignIn): void {
    hide(signIn);
    const others = this.read().filter(
      ({ account, issuer }) => account !== signIn.account || !isSameIssuer(signIn.issuer, issuer),
    );
    const text = JSON.stringify({ version: FORMAT_VERSION, signIns: [signIn, ...others] });
    this.#writing(() => {
      writeFileSync(this.#draft, text, { flag: "r+", flush: true });
      truncateSync(this.#draft, Buffer.byteLength(text));
      renameSync(this.#draft, this.#file);
    });
  }

  /** Returns whether there was anything to forget. */
  async forget(): Promise<boolean> {
    const files = [this.#file, this.#draft];
    if (!files.some(existsSync)) return false;
    await this.#withMutex(async () => {
      for (const file of files) rmSync(file, { force: true });
    });
    return true;
  }

  /** A refresh token may work only once, so processes take turns. */
  async #withMutex<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 });
    return withMutex(`${this.#file}.lock`, work, { signal });
  }

  #writing(write: () => void): void {
    try {
      write();
    } catch (error) {
      throw new Error(`Can't write ${this.#file}: ${fileProblem(error)}.`);
    }
  }

  /**
   * Reads the temporary file of a `save` that was killed. It may hold the only valid refresh token,
   * since the old one has been used up.
   */
  #wholeDraft(): unknown {
    try {
      return parseJson(readFileSync(this.#draft, "utf8"));
    } catch {
      return undefined;
    }
  }
}

/** The sign-in of one connection, which is kept in memory so that no other connection can use it. */
export class PrivateTokenStore {
  readonly #secrets: Set<string>;
  #signIns: SignIn[] = [];

  constructor(secrets: Set<string>) {
    this.#secrets = secrets;
  }

  read(): SignIn[] {
    return this.#signIns;
  }

  save(signIn: SignIn): void {
    hide(signIn, this.#secrets);
    this.#signIns = [signIn];
  }

  /** No other process has this store, and it needs no disk. */
  withRoom<Result>(work: () => Promise<Result>): Promise<Result> {
    return work();
  }
}

function hide({ client, tokens }: SignIn, among?: Set<string>): void {
  const { access_token, refresh_token, id_token } = tokens;
  hideSecrets([client.client_secret, access_token, refresh_token, id_token], among);
}
