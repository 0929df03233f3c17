export function isRig({ name }: File): boolean {
  return /\.(glb|gltf|vrma?|fbx|bvh)$/i.test(name);
}
