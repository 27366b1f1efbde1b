// The commands, in the order of `--help`. Every start loads all of these files, so each one imports
// its heavy code with `import()` when its command runs.
import { program } from "./command.ts";
import { addCallReadAndPrompt } from "./commands/call.ts";
import { addChat } from "./commands/chat.ts";
import { addCompare } from "./commands/compare.ts";
import { addEval } from "./commands/eval.ts";
import { addExercise } from "./commands/exercise.ts";
import { addHandbook } from "./commands/handbook.ts";
import { addInspect } from "./commands/inspect.ts";
import { addLab } from "./commands/lab.ts";
import { addLock } from "./commands/lock.ts";
import { addLoginAndLogout } from "./commands/login.ts";
import { addModel } from "./commands/model.ts";
import { addNew } from "./commands/new.ts";
import { addServe } from "./commands/serve.ts";
import { addSnapshot } from "./commands/snapshot.ts";
import { addThreads } from "./commands/threads.ts";

addChat();
addServe();
addCallReadAndPrompt();
addLoginAndLogout();
addInspect();
addCompare();
addSnapshot();
addEval();
addLab();
addExercise();
addModel();
addLock();
addThreads();
addHandbook();
addNew();

export { program };
