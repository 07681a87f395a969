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
            print("Try `info locals`, `print NAME`, `backtrace` or `quit`. In a kernel: `print threadIdx`.")
            return
        frame = frame.older()

import os
select_own_frame()
end
