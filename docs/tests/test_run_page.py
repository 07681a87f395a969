"""The page that `--html` writes, in a real browser."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Browser, Page, expect

from warpsite.__main__ import GRADER
from warpsite.browser import chromium
from warpsite.course import REPOSITORY

MARKUP = '</script><img src=x onerror="window.ran=1"><!--'
PROGRAM = f"""// {MARKUP}
__global__ void flip(const float* in, float* out) {{
    __shared__ float tile[32][32];
    tile[threadIdx.y][threadIdx.x] = in[threadIdx.x * 32 + threadIdx.y];
    __syncthreads();
    if (threadIdx.y > 0) out[threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}}
int main() {{
    float* data[4];
    for (float*& each : data) cudaMalloc(&each, 4096), cudaMemset(each, 0, 4096);
    for (int i = 0; i < 2; ++i) {{
        cudaStream_t stream;
        cudaStreamCreate(&stream);
        flip<<<1, dim3(32, 32), 0, stream>>>(data[i], data[i + 2]);
    }}
    return data[0][0];
}}
"""


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with chromium() as started:
        yield started


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    opened = browser.new_page()
    trouble: list[str] = []
    opened.on("pageerror", lambda error: trouble.append(str(error)))
    opened.on("request", lambda request: None if request.url.endswith("page.html") else trouble.append(request.url))
    yield opened
    opened.close()
    assert trouble == []


def draw(page: Page, folder: Path, *words: str) -> None:
    command = [str(GRADER), *words, "--backend", "emulator", "--html", "page.html"]
    subprocess.run(command, cwd=folder, env=os.environ | {"WARPWISE_NVCC": "none"}, capture_output=True, check=False)
    assert (folder / "page.html").stat().st_size < 2_000_000
    page.goto((folder / "page.html").as_uri())


def test_a_run_is_drawn_and_its_text_stays_text(page: Page, tmp_path: Path) -> None:
    (tmp_path / "<b>.cu").write_text(PROGRAM)
    draw(page, tmp_path, "run", "<b>.cu")
    expect(page.locator("h1")).to_have_text("<b>.cu")
    expect(page.locator("#source")).to_contain_text(MARKUP)
    assert page.locator("img, b").count() == 0
    assert page.evaluate("window.ran") is None

    expect(page.locator("#threads")).to_contain_text("32 are never written")
    page.locator("#threads .scroll").focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#threads .reading")).to_have_text(
        "Element 34: never read; last written by thread (2, 1) of block 0."
    )

    expect(page.locator("#sectors .reading")).to_contain_text("touches 32 sectors")
    assert page.locator("#sectors td.wasted").count() == 32 * 7
    page.locator("#sectors").get_by_label("Warp").select_option("warp 1 of block 0")
    page.locator("#sectors").get_by_label("Access").select_option(index=1)
    assert page.locator("#sectors tr").count() == 4

    page.locator("#banks").get_by_label("Warp").select_option("warp 1 of block 0")
    expect(page.locator("#banks .reading")).to_contain_text("takes 32 passes")
    assert page.locator("#banks td.conflict").count() == 31

    first, second = (each.bounding_box() for each in page.locator("#timeline .kernel").all())
    assert first
    assert second
    assert (first["x"] == second["x"], first["y"] < second["y"]) == (True, True)

    expect(page.locator("#source tr").nth(3)).to_contain_text("reads 32 sectors a request; 4 would do")
    expect(page.locator("#source .blamed")).to_contain_text("host-access-to-device-memory")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme="dark" if scheme == "dark" else "light")
        findings = Axe().run(page, options={"rules": {"empty-table-header": {"enabled": False}}})
        assert findings.violations_count == 0, findings.generate_report()


def test_a_check_marks_the_wrong_cells(page: Page, tmp_path: Path) -> None:
    reference = REPOSITORY / "solutions/12-threads-and-blocks/saxpy/saxpy.cu"
    (tmp_path / "saxpy.cu").write_text(reference.read_text().replace("i < n", "i < n && i % 100 != 7"))
    draw(page, tmp_path, "check", "saxpy", "--from", ".", "--course", str(REPOSITORY))
    expect(page.locator("#output")).to_contain_text("y is wrong in 11 of 1,024 elements")
    cells = page.locator("#output .cells > div").all_text_contents()
    assert [i for i, mark in enumerate(cells) if mark == "✗"] == list(range(7, 1024, 100))
    expect(page.locator("#output .reading")).to_contain_text("y[7] is ")
    expect(page.locator("#threads")).to_contain_text("11 are never written")


def test_code_that_does_not_compile_has_a_page_too(page: Page, tmp_path: Path) -> None:
    (tmp_path / "hello_world.cpp").write_text("int main() { return 0 }\n")
    draw(page, tmp_path, "check", "hello-world", "--from", ".", "--course", str(REPOSITORY))
    expect(page.locator(".verdict")).to_have_text("Does not compile")
    expect(page.locator("#source .blamed").first).to_contain_text("compile-error")


def test_a_huge_run_still_fits(page: Page, tmp_path: Path) -> None:
    arrays = "abcdefgh"
    body = "\n".join(f"{name}[i] += {k};" for k in range(8) for name in arrays)
    parameters = ", ".join(f"int* {name}" for name in arrays)
    kernels = [
        f"__global__ void k{k}({parameters}) {{ int i = blockIdx.x * 256 + threadIdx.x;\n{body} }}" for k in range(6)
    ]
    (tmp_path / "a.cu").write_text(
        f"// {'<' * 400}\n" * 9000
        + "\n".join(kernels)
        + "\nint main() {\n"
        + "".join(f"int* {name}; cudaMalloc(&{name}, 16384); cudaMemset({name}, 0, 16384);\n" for name in arrays)
        + "".join(f"k{k}<<<16, 256>>>({', '.join(arrays)});\n" for k in range(6))
        + "for (int i = 0; i < 5000; ++i) cudaMemset(a, 0, 4);\nreturn *a; }\n"
    )
    draw(page, tmp_path, "run", "a.cu")
    expect(page.locator("#source .blamed")).to_contain_text("return *a;")
    expect(page.locator("#timeline")).to_contain_text("the first 48 of 5,014")
    expect(page.locator("#threads .gap")).to_contain_text("2,048 elements left out")
