// The packaged program has no code of its own. Even main() lies in libboardwright_program, of which the system's loader
// takes the build that suits the processor.
