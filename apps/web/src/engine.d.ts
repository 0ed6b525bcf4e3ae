/** What Emscripten makes of binding/. */

interface Engine {
  _dlx_ask(name: number, request: number, reporter: number): number;
  _free(address: number): void;
  addFunction(callback: (address: number) => void, signature: string): number;
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
}

type Instantiate = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => void;

export default function createEngine(settings: { instantiateWasm?: Instantiate }): Promise<Engine>;
