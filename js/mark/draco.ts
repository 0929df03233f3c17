import type { DecoderModule } from "draco3d";
import type { BufferGeometry } from "three";
import type { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";

type Three = typeof import("three");
type Done = (geometry: BufferGeometry) => void;

let draco: Promise<DecoderModule> | undefined;

/**
 * What `GLTFLoader` needs of a Draco loader. three's own works in a Worker, which Node lacks.
 * @internal
 */
export function nodeDracoLoader(three: Three): DRACOLoader {
  const loader = {
    preload() {},
    dispose() {},
    decodeDracoFile(
      bytes: ArrayBuffer,
      done: Done,
      ids: Record<string, number>,
      types: Record<string, string>,
      _colourSpace: unknown,
      failed: (error: unknown) => void,
    ) {
      draco ??= startDraco();
      draco.then((module) => done(decode(three, module, bytes, ids, types))).catch(failed);
    },
  };
  return loader as unknown as DRACOLoader;
}

async function startDraco(): Promise<DecoderModule> {
  // Out of bundlers' sight: the package reads its wasm from disk, which no page can.
  const name = "draco3d";
  const { default: draco3d } = await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
  return draco3d.createDecoderModule({});
}

function decode(
  three: Three,
  module: DecoderModule,
  bytes: ArrayBuffer,
  ids: Record<string, number>,
  types: Record<string, string>,
): BufferGeometry {
  const formats = {
    Float32Array: [Float32Array, module.DT_FLOAT32],
    Int8Array: [Int8Array, module.DT_INT8],
    Int16Array: [Int16Array, module.DT_INT16],
    Uint8Array: [Uint8Array, module.DT_UINT8],
    Uint16Array: [Uint16Array, module.DT_UINT16],
    Uint32Array: [Uint32Array, module.DT_UINT32],
  } as const;
  const copied = (length: number, fill: (address: number) => void) => {
    const address = module._malloc(length);
    fill(address);
    const { buffer } = module.HEAPU8.slice(address, address + length);
    module._free(address);
    return buffer as ArrayBuffer;
  };

  const [decoder, mesh, input] = [
    new module.Decoder(),
    new module.Mesh(),
    new module.DecoderBuffer(),
  ];
  try {
    input.Init(new Int8Array(bytes), bytes.byteLength);
    const status = decoder.DecodeBufferToMesh(input, mesh);
    if (!status.ok()) throw new Error(`its Draco mesh is damaged (${status.error_msg()})`);
    const geometry = new three.BufferGeometry();
    for (const [name, id] of Object.entries(ids)) {
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      const [Values, type] = formats[(types[name] ?? "Float32Array") as keyof typeof formats];
      const size = attribute.num_components();
      const length = mesh.num_points() * size * Values.BYTES_PER_ELEMENT;
      const buffer = copied(length, (address) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, type, length, address),
      );
      geometry.setAttribute(name, new three.BufferAttribute(new Values(buffer), size));
    }
    const length = mesh.num_faces() * 3 * Uint32Array.BYTES_PER_ELEMENT;
    const corners = copied(length, (address) =>
      decoder.GetTrianglesUInt32Array(mesh, length, address),
    );
    return geometry.setIndex(new three.BufferAttribute(new Uint32Array(corners), 1));
  } finally {
    for (const object of [input, mesh, decoder]) module.destroy(object);
  }
}
