import type { Bench, Check, Reply, Server } from "../../src/api.ts";

export default function checks({ server, random, expect }: Bench): Check[] {
  const at = (hour: number): string => `${hour}:${random.integer(10, 59)}`;
  const [early, middle, late, otherCuisineTime, neverFree] = [
    at(17),
    at(18),
    at(19),
    at(20),
    at(22),
  ];
  const [cuisine, otherCuisine, guest] = [random.word(), random.word(), random.word()];
  const place = (kind: string, free: string[]) => ({
    id: `r_${random.word()}`,
    name: random.word(),
    cuisine: kind,
    free,
  });
  // Two restaurants serve the wanted cuisine. Both are free at the middle time, and only `match` at
  // the late one.
  const [rival, match] = [place(cuisine, [early, middle]), place(cuisine, [middle, late])];
  const restaurants = [place(otherCuisine, [late, otherCuisineTime]), rival, match];

  const start = (): Server => server({ env: { RESTAURANTS: JSON.stringify(restaurants) } });
  const book = (on: Server, args: object): Promise<Reply> =>
    on.call("book_restaurant", { cuisine, guest, ...args });
  const shared = start();

  function expectWords({ text }: Reply, words: string[]): void {
    for (const word of words)
      expect(text.toLowerCase().includes(word), `a text that holds ${word}`);
  }

  return [
    {
      name: "book_restaurant replaces the three small tools",
      hint: "With the small tools still there, the model has four to choose from.",
      async run() {
        expect((await shared.tool("book_restaurant")).description, "a description");
        const names = (await shared.tools()).map(({ name }) => name);
        expect(names.length === 1, "no tool but book_restaurant", names);
      },
    },
    {
      name: "One call finds a free table and books it",
      hint: "Try every restaurant of the cuisine, answer with its name, and take the time off its list.",
      async run() {
        const booking = start();
        const reply = await book(booking, { time: late });
        expect(reply.ok, `a success, since ${match.name} is free then`);
        expectWords(reply, [match.name, late, guest]);
        expect(!reply.text.includes(match.id), "no id, which means nothing to the user");

        expect(
          (await book(booking, { time: late })).isError,
          "isError: true, since the table is now taken",
        );
        for (const tables of ["two restaurants have", "a second restaurant has"]) {
          const { ok } = await book(booking, { time: middle });
          expect(ok, `a success, since ${tables} that time free`);
        }
        expect(
          (await book(booking, { cuisine: otherCuisine, time: late })).ok,
          "a success, since another restaurant still has that time",
        );
      },
    },
    {
      name: "A time that is not free is an error that offers the others",
      hint: "The model can't look the times up any more, so the error has to give them.",
      async run() {
        const reply = await book(shared, { time: neverFree });
        expect(reply.isError, "a result with isError: true");
        expectWords(reply, [early, middle, late]);
        expect(
          !reply.text.includes(otherCuisineTime),
          `no ${otherCuisineTime}, which only another cuisine has`,
        );

        expect((await book(shared, { time: early })).ok, "a success");
        const later = await book(shared, { time: neverFree });
        expect(!later.text.includes(early), `no ${early}, which is now taken`);
      },
    },
    {
      name: "An unknown cuisine is an error that offers the others",
      hint: "The model can't list the restaurants any more, so the error has to give the cuisines.",
      async run() {
        const reply = await book(shared, { cuisine: random.word(), time: late });
        expect(reply.isError, "a result with isError: true");
        expectWords(reply, [cuisine, otherCuisine]);
      },
    },
  ];
}
