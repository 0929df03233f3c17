import { browserStorage } from "./browser-storage.js";
import { folderStorage, servedFolder } from "./folder-storage.js";
import { Project } from "./store.js";

const folder = servedFolder();

/** The one store. The shell opens it before it shows any view. */
export const project = new Project(folder === undefined ? browserStorage() : folderStorage(folder));
