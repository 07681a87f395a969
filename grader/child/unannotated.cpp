// The harness tells a checker which of a vector's room is in use. A program with no checker gets this from the archive.

extern "C" void __sanitizer_annotate_contiguous_container(const void* /*begin*/, const void* /*end*/,
                                                          const void* /*old_middle*/, const void* /*new_middle*/) {}
