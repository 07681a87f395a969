# For `warpwise run --debug`: runs to the first mistake, and selects the innermost frame of the author's own.
set confirm off
set pagination off
set startup-with-shell off
set print thread-events off
run
python
def select_own_frame():
    try:
        frame = gdb.newest_frame()
    except gdb.error:
        return
    while frame is not None:
        source = frame.find_sal().symtab
        path = source.fullname() if source else ""
        foreign = ("/lib/warpwise/", "/include/c++/", "/libsanitizer/", "/usr/include/")
        if os.path.exists(path) and not any(part in path for part in foreign):
            frame.select()
            gdb.execute("frame")
            print("Try `info locals`, `print NAME`, `backtrace` or `quit`. In a kernel: `print $threadIdx`.")
            return
        frame = frame.older()

def name_built_ins():
    names = {"threadIdx": "thread_index", "blockIdx": "block_index", "blockDim": "block_size", "gridDim": "grid_size"}
    for name, symbol in names.items():
        try:
            words = gdb.parse_and_eval(f"(unsigned*)&warpwise_{symbol}")
            gdb.execute(f"set ${name} = {{{int(words[0])}, {int(words[1])}, {int(words[2])}}}")
        except gdb.error:
            return

import os
name_built_ins()
select_own_frame()
end
