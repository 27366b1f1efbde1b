// Installs the tarball that `npm pack` wrote, as a user's `npx` would, but with no network. Only what
// is in the tarball runs, and it can import only the packages that it declares.
import { existsSync, globSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import type { ServerEntry } from "@larkspur/host/entry";
import { messageOf } from "@larkspur/platform/errors";
import { extractSync } from "tar";
import * as z from "zod";
import type { Packed, Server } from "../api.ts";
import { describeVariables, type Evidence, ProgramFailure } from "./evidence.ts";
import { httpServer } from "./http-server.ts";
import { Program, type Start } from "./program.ts";
import type { Scratch } from "./scratch.ts";
import type { Labels } from "./server.ts";

const LIMIT = { files: 5000, megabytes: 50 };

/** A project keeps Larkspur's own tarball too, for its CI job. */
const LARKSPUR = /^larkspur-\d/;
const PACKAGE_NAME = /^(@\w[\w.-]*\/)?\w[\w.-]*$/;

const manifestSchema = z.object({
  bin: z.union([z.string(), z.record(z.string(), z.string())]).default({}),
  dependencies: z.record(z.string().regex(PACKAGE_NAME), z.string()).default({}),
});

interface Surroundings {
  /** The learner's folder, whose `node_modules` stands in for the registry. */
  dir: string;
  scratch: Scratch;
  evidence: Evidence;
  programs: Program[];
  connect: (entry: ServerEntry, labels: Labels) => Server;
}

export function installPacked(project: string, surroundings: Surroundings): Packed {
  const { dir, scratch, evidence, programs, connect } = surroundings;

  /** Fails with a fault that every later check would meet too, so those are skipped. */
  function stop(expected: string, received: string, hint: string): never {
    evidence.cause = hint;
    return evidence.fail(expected, received);
  }

  evidence.send(`looked for a tarball in ${project}`);
  const names = globSync("*.tgz", { cwd: join(dir, project) }).filter(
    (name) => !LARKSPUR.test(name),
  );
  const [tarball, other] = names;
  const pack = `Run npm pack in ${project}`;
  if (!tarball) stop("a .tgz file", "none", `The checker judges only the packed server. ${pack}.`);
  if (other) stop("one .tgz file", names.join(", "), "Delete all but the newest.");

  evidence.send(`installed ${tarball}`);
  const root = scratch.folder();
  let files: string[];
  let manifest: z.infer<typeof manifestSchema>;
  try {
    files = unpack(join(dir, project, tarball), root);
    const text = new TextDecoder().decode(readFileSync(join(root, "package.json")));
    manifest = manifestSchema.parse(JSON.parse(text));
  } catch (error) {
    stop("a package of npm's", messageOf(error), `${pack} again, and leave its file as it is.`);
  }

  const bins = typeof manifest.bin === "string" ? [manifest.bin] : Object.values(manifest.bin);
  const bin = posix.normalize(bins[0] ?? "");
  if (bins.length !== 1 || !files.includes(bin)) {
    stop(
      "one bin, which is a file of the package",
      `the bin ${JSON.stringify(manifest.bin)}, and the files ${files.join(", ")}`,
      `In package.json, "bin" names what npx runs, and "files" must cover it. ${pack} again.`,
    );
  }
  const script = join(root, bin);
  if (!readFileSync(script, "latin1").startsWith("#!"))
    stop(`${bin} to begin with #!`, "it does not", "Begin its source with #!/usr/bin/env node.");

  for (const name of Object.keys(manifest.dependencies)) {
    const [link, target] = [join(root, "node_modules", name), join(dir, "node_modules", name)];
    if (existsSync(link)) continue;
    if (!existsSync(target)) {
      stop(
        "only dependencies that the checker has",
        name,
        `The checker downloads nothing. Add ${name} to "bundleDependencies" too, so that it is packed.`,
      );
    }
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(target, link, "junction");
  }

  // A host starts a server in a folder of its own choosing.
  const cwd = scratch.folder();
  return {
    files,

    async server(env = {}) {
      const server = connect(
        {
          name: bin,
          transport: { type: "stdio", command: process.execPath, args: [script], env, cwd },
        },
        {
          started: `started ${bin} of ${tarball} with ${describeVariables(env) || "no variables"}`,
        },
      );
      await server.tools().catch((error) => {
        // A timeout says nothing about the package, and `grade` tries such an answer again.
        if (!(error instanceof ProgramFailure) || /did not answer/.test(error.message)) throw error;
        stop(
          "a package that starts with only its own files and its dependencies",
          error.message,
          `If the source runs, the package lacks something. A file must be imported or be under "files", and a package must be under "dependencies". ${pack} after each change.`,
        );
      });
      return server;
    },

    httpServer(flags, env) {
      const start: Start = ({ args, env }) => {
        evidence.send(`started ${bin} ${flags.join(" ")}`);
        const own = args.flatMap((arg) => (arg === "start.js" ? [script, ...flags] : arg));
        const program = new Program(cwd, { args: own, env });
        programs.push(program);
        return program;
      };
      return httpServer(start, env, evidence, connect);
    },
  };
}

/** Unpacks the plain files, and lists them. It throws on a path that leads out of the folder. */
function unpack(file: string, cwd: string): string[] {
  const files: string[] = [];
  let bytes = 0;
  extractSync({
    file,
    cwd,
    // npm puts everything in one top folder.
    strip: 1,
    strict: true,
    preserveOwner: false,
    filter(path, { type, size }) {
      if (type !== "File") return false;
      files.push(path.slice(path.indexOf("/") + 1));
      bytes += size;
      if (files.length <= LIMIT.files && bytes <= LIMIT.megabytes * 2 ** 20) return true;
      throw new Error(`It holds over ${LIMIT.files} files or ${LIMIT.megabytes} MB.`);
    },
  });
  return files;
}
