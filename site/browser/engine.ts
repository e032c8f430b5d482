// Stands in for quickjs-emscripten in the bundle, which would otherwise carry all four builds of the engine.
export { default as RELEASE_SYNC } from "@jitl/quickjs-wasmfile-release-sync";
export { newQuickJSWASMModuleFromVariant, newVariant } from "quickjs-emscripten-core";
