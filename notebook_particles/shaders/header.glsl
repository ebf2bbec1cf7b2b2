#version 100
precision highp float;
