/// Chunks and lists are made on one thread and freed on another. glibc's allocator keeps such memory for the thread
/// that first had it, which on a large city comes to a third of the total.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    skywright::cli::main()
}
