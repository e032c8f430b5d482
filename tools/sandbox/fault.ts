/** The harness failed, not the code that it was given. That is no mismatch: the submission waits. */
export class SandboxFault extends Error {
  override name = "SandboxFault";
}
