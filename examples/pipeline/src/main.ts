import { createLogServer } from "./server/server.js";
import { migrate } from "./store/groups.js";

await migrate();
createLogServer().listen(8080, "localhost");
