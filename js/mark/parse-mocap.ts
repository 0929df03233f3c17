import type { Loader, Texture } from "three";
import type { Parsed, Source } from "./source.js";
import type { ThreeKit } from "./three-kit.js";

/** @internal */
export async function parseFbx(kit: ThreeKit, source: Source): Promise<Parsed> {
  const [three, { FBXLoader }] = await Promise.all([kit.core(), kit.fbx()]);
  const manager = new three.LoadingManager();
  if (source.textureUrl) {
    manager.setURLModifier(source.textureUrl);
  } else {
    const blank = Object.assign(new three.Loader(), { load: (): Texture => new three.Texture() });
    manager.addHandler(/./, blank as Loader);
  }

  // The loader asks the window for its size whenever a file has a camera in it.
  const scope = globalThis as { window?: unknown };
  const windowless = scope.window === undefined;
  if (windowless) scope.window = { innerWidth: 1, innerHeight: 1, URL };
  try {
    const root = quietly(() =>
      new FBXLoader(manager).parse(new Uint8Array(source.bytes).buffer, ""),
    );
    // Mixamo's files carry an empty take beside the real one.
    return { root, clips: root.animations.filter((clip) => clip.tracks.length > 0) };
  } finally {
    if (windowless) delete scope.window;
  }
}

/** @internal */
export async function parseBvh(kit: ThreeKit, source: Source): Promise<Parsed> {
  const [three, { BVHLoader }] = await Promise.all([kit.core(), kit.bvh()]);
  const text = new TextDecoder().decode(source.bytes);
  refuseUnknownChannels(text);
  const { skeleton, clip } = quietly(() => new BVHLoader().parse(text));
  // A track cannot address a name such as `mixamorig:Hips`. The other loaders drop the colon.
  const addressable = (name: string) =>
    /[:/[\]]/.test(name) ? three.PropertyBinding.sanitizeNodeName(name) : name;
  for (const bone of skeleton.bones) bone.name = addressable(bone.name);
  for (const track of clip.tracks) track.name = track.name.replace(/^.*(?=\.)/, addressable);
  return { root: new three.Group().add(...skeleton.bones.slice(0, 1)), clips: [clip] };
}

/** The loader skips them, here and in the game, and then gives every joint the wrong numbers. */
function refuseUnknownChannels(text: string): void {
  for (const [, channels = ""] of text.matchAll(/^[ \t]*CHANNELS[ \t]+\d+(.*)/gm)) {
    const odd = channels.match(/\S+/g)?.find((name) => !/^[XYZ](position|rotation)$/.test(name));
    if (!odd) continue;
    throw new Error(
      `three.js cannot play the channel "${odd}": it knows only Xposition to Zrotation, ` +
        "in exactly that case",
    );
  }
}

/** These loaders log remarks on materials, and log faults where they should throw. */
function quietly<T>(parse: () => T): T {
  const { warn, error } = console;
  console.warn = () => {};
  console.error = (message) => {
    throw new Error(String(message));
  };
  try {
    return parse();
  } finally {
    Object.assign(console, { warn, error });
  }
}
