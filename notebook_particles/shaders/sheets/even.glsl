// How many frames have gone by after so many cycles, when all last equally long.
float frames_played(Sheet sheet, float cycles) {
    return sheet.start + cycles * sheet.frames;
}
