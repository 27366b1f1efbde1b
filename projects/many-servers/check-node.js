// Checks Node's version. This file is JavaScript, since Node runs TypeScript only from 22.18.
const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);

if (major < 24 && !(major === 22 && minor >= 18)) {
  console.error(`This project needs Node 24, or 22.18 or a later 22. This is ${process.version}.`);
  process.exit(1);
}
