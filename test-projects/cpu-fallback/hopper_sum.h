#pragma once

/// The sum of 1 to `count`, from the first GPU. False if that is not of capability 9.0, or fails.
bool hopper_sum(int count, int& total);
