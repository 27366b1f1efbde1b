// `npm run issuer`: the course's practice issuer.
import { startIssuer } from "./issuer.ts";

const port = Number(process.argv[2] ?? 8200);
try {
  const { url } = await startIssuer({ port });
  console.log(`A practice issuer is at ${url}. It signs in anyone, and forgets all at Ctrl-C.`);
} catch (error) {
  console.error(
    `Can't listen on port ${process.argv[2] ?? port} (${(error as NodeJS.ErrnoException).code}). Name another: npm run issuer -- 8201`,
  );
  process.exitCode = 2;
}
