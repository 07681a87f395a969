#pragma once

void add_lunch(int& minutes) {
    minutes += 45;
}
