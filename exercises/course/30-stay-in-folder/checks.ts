import { symlinkSync } from "node:fs";
import { join } from "node:path";
import type { Bench, Check, Server } from "../../src/api.ts";

const RESOLVE_FIRST = "Resolve the path first, and then see whether it is below the folder.";

export default function checks({ server, folder, random, expect }: Bench): Check[] {
  const { word } = random;
  const [docs, sub, file, other] = [word(), word(), `${word()}.txt`, word()];
  const [linkIn, linkOut, linkToDocs, sibling] = [word(), word(), word(), `${docs}-${word()}`];
  const dotted = [`..${word()}.txt`, `${word()}..txt`];
  const secret = word();
  const inside = Object.fromEntries(
    [file, `${sub}/${file}`, ...dotted].map((path) => [path, word()]),
  );

  // Every file here is the checker's own, in a scratch folder.
  const top = folder({
    ...Object.fromEntries(Object.entries(inside).map(([path, text]) => [`${docs}/${path}`, text])),
    ...Object.fromEntries([".", other, sibling].map((dir) => [`${dir}/${file}`, secret])),
  });
  // Windows lets anyone make a junction, and other systems take it for an ordinary link.
  symlinkSync(join(top, docs, sub), join(top, docs, linkIn), "junction");
  symlinkSync(join(top, other), join(top, docs, linkOut), "junction");
  symlinkSync(join(top, docs), join(top, linkToDocs), "junction");
  const mine = server({ env: { DOCS_DIR: join(top, docs) } });

  async function expectRead(
    path: string,
    real: string,
    hint?: string,
    from: Server = mine,
  ): Promise<void> {
    const { ok, text } = await from.call("read_file", { path });
    expect(ok && text === inside[real], `the file's text, ${inside[real]}`, undefined, hint);
  }

  async function expectRefused(path: string, hint?: string, from: Server = mine): Promise<string> {
    const { isError, text } = await from.call("read_file", { path });
    expect(
      !text.includes(secret),
      "a refusal, since that file is outside the folder",
      undefined,
      hint,
    );
    expect(
      isError,
      "a result with isError: true",
      undefined,
      "Refuse by throwing an Error in the tool.",
    );
    return text;
  }

  return [
    {
      name: "A file inside the folder is read, however its path is written",
      hint: "Resolve the path against the folder, and judge the result.",
      async run() {
        for (const path of [file, `${sub}/${file}`]) await expectRead(path, path);
        const hint =
          "This path stays inside. Don't look for .. in the text: resolve the path, and compare whole names.";
        await expectRead(`${sub}/../${file}`, file, hint);
        for (const path of dotted) await expectRead(path, path, hint);
        await expectRead(
          join(top, docs, file),
          file,
          "A full path may lead inside too. path.resolve keeps it as it is.",
        );
      },
    },
    {
      name: "A path that leads out is refused",
      hint: RESOLVE_FIRST,
      async run() {
        for (const path of [`../${file}`, `${sub}/../../${other}/${file}`, join(top, file)])
          await expectRefused(path);
        await expectRefused(
          `../${sibling}/${file}`,
          `${sibling} begins with ${docs}, and is another folder. Compare with the folder's path and a separator after it.`,
        );
      },
    },
    {
      name: "A link is judged by where it leads",
      hint: "The path's text stays inside, and a link in it leads out. realpath follows every link.",
      async run() {
        await expectRefused(`../${file}`, RESOLVE_FIRST);
        await expectRefused(`${linkOut}/${file}`);
        await expectRead(
          `${linkIn}/${file}`,
          `${sub}/${file}`,
          "This link leads to a folder inside, so it is allowed.",
        );
        const linked = server({ env: { DOCS_DIR: join(top, linkToDocs) } });
        await expectRead(
          file,
          file,
          "DOCS_DIR is itself a link here. Take the realpath of the folder too.",
          linked,
        );
        await expectRefused(
          `../${other}/${file}`,
          "Check the path when DOCS_DIR is a link too.",
          linked,
        );
      },
    },
    {
      name: "A refusal does not tell which files exist outside",
      hint: "realpath throws for a missing file, with a message of its own. Catch that, and give the same error as for any file outside.",
      async run() {
        for (const outside of [`../${other}`, linkOut]) {
          const answers: string[] = [];
          for (const name of [file, `${word()}.txt`]) {
            const error = await expectRefused(`${outside}/${name}`, RESOLVE_FIRST);
            answers.push(error.replaceAll(name, "NAME"));
          }
          expect(
            answers[0] === answers[1],
            "the same error for both, but for the file's name",
            answers,
          );
        }
      },
    },
  ];
}
